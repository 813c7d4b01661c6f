// An imported payload is told in the sender's terms. This puts it in ours.

import path from 'node:path';
import { isWindowsPath } from '../../lib/files/relative-path.ts';
import type { Payload } from '../payload.ts';
import type { Arrival } from '../store/arrival.ts';

/** Says whose the handoff is. A file of their repository that lies outside the session's folder gets a relative path. */
export function asSeenHere(payload: Payload, arrival: Arrival | undefined): Payload {
  if (!arrival) return payload;
  const { from, at, placement } = arrival;
  const imported = { from, at, folder: placement?.folder ?? null };
  const map = pathMapperOf(payload, arrival);
  const mapped = <Entry extends { readonly path: string }>(entry: Entry): Entry => ({
    ...entry,
    path: map(entry.path),
  });
  return {
    ...payload,
    imported,
    filesChanged: payload.filesChanged.map(mapped),
    filesChangedInRewoundTurns: payload.filesChangedInRewoundTurns.map(mapped),
    filesDeleted: payload.filesDeleted.map(map),
    declarations: payload.declarations.map(mapped),
    filesRead: payload.filesRead.map((usage) => ({ ...usage, text: map(usage.text) })),
    lastCodeEdit: payload.lastCodeEdit && mapped(payload.lastCodeEdit),
  };
}

/** Where the session's work is on this machine, if that is known. A sender never chooses a folder here. */
export function folderOfWork({ imported, cwd }: Payload): string | null {
  return imported ? imported.folder : cwd;
}

export function pathMapperOf({ cwd: theirFolder }: Payload, arrival: Arrival | undefined): (file: string) => string {
  const theirTop = arrival?.placement?.theirTop;
  if (theirTop === undefined || theirFolder === null) return (file) => file;
  const system = isWindowsPath(theirTop) ? path.win32 : path.posix;
  const isInRepository = (file: string): boolean => {
    const fromTop = system.relative(theirTop, file);
    return !system.isAbsolute(fromTop) && fromTop.split(system.sep)[0] !== '..';
  };
  return (file) =>
    system.isAbsolute(file) && isInRepository(file)
      ? system.relative(theirFolder, file).replaceAll(system.sep, '/')
      : file;
}
