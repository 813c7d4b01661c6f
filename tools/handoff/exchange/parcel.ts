// What goes from one store to another: a handoff's four files, byte for byte.
import path from 'node:path';
import { type ByteSource, openFile } from '../../lib/files/byte-source.ts';
import { BRIEF, CONTENT_FILES, MANIFEST, PAYLOAD, TIMELINE } from '../store/manifest.ts';
import { checkView } from '../store/verify.ts';
import { fileOf, type View, withView } from '../store/view.ts';

/** The manifest is last, as it is what commits the others. */
export const TRAVELLING_FILES = [...CONTENT_FILES, MANIFEST] as const;

export type TravellingFile = (typeof TRAVELLING_FILES)[number];

/** The most that is taken in. Each is far above what a build writes for the longest sessions. */
export const MAX_FILE_BYTES: Readonly<Record<TravellingFile, number>> = {
  [TIMELINE]: 1024 * 2 ** 20,
  [BRIEF]: 64 * 2 ** 20,
  [PAYLOAD]: 64 * 2 ** 20,
  [MANIFEST]: 16 * 2 ** 20,
};

export interface Outgoing {
  /** Its `arrival` tells whether the handoff is someone else's. */
  readonly view: View;
  readonly files: readonly { readonly name: TravellingFile; readonly content: ByteSource }[];
}

/**
 * Lends the files of one verified revision. They are open, so a build that commits meanwhile does not change them.
 * Throws `corrupt` for a damaged handoff.
 */
export function withTravellingFiles<T>(folder: string, use: (outgoing: Outgoing) => T): T {
  const opened: ByteSource[] = [];
  const open = (view: View, name: TravellingFile): ByteSource => {
    const source = openFile(name === MANIFEST ? path.join(view.folder, name) : fileOf(view, name));
    opened.push(source);
    // A build that is under way, or was cut off, has a tail beyond the sealed end.
    return name === TIMELINE ? { ...source, size: view.manifest.files[name].bytes } : source;
  };
  try {
    const outgoing = withView(folder, (view) => {
      const files = TRAVELLING_FILES.map((name) => ({ name, content: open(view, name) }));
      // After opening: if a commit came in between, this fails and the view is taken anew.
      checkView(view);
      return { view, files };
    });
    return use(outgoing);
  } finally {
    for (const source of opened) source.close();
  }
}
