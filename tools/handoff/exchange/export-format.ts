// What an exported archive holds, as in `schemas/export.schema.json`.
import type { ArchiveLimits } from '../../lib/archive/read-archive.ts';
import type { StoredFormat } from '../../lib/seal/seal.ts';
import type { SentWork } from '../store/arrival.ts';
import type { Receipt } from '../store/manifest.ts';
import { MAX_FILE_BYTES, TRAVELLING_FILES, type TravellingFile } from './parcel.ts';

export const EXPORT_FORMAT: StoredFormat = { format: 'handoff-kit.export', version: 1 };

export const INDEX = 'export.json';
export const BUNDLE = 'changes/commits.bundle';
export const PATCH = 'changes/uncommitted.patch';

const MAX_BYTES = new Map<string, number>([
  [INDEX, 16 * 2 ** 20],
  [BUNDLE, 512 * 2 ** 20],
  [PATCH, 256 * 2 ** 20],
]);

export const ARCHIVE_LIMITS: ArchiveLimits = {
  maxEntries: 2000,
  maxBytes: 2 * 2 ** 30,
  maxBytesOf(name) {
    const inHandoff = /^handoffs\/[1-9]\d*\/(.*)$/.exec(name)?.[1];
    const file = TRAVELLING_FILES.find((known) => known === inHandoff);
    return file ? MAX_FILE_BYTES[file] : MAX_BYTES.get(name);
  },
};

export interface ExportIndex {
  readonly from: string;
  readonly exportedAt: string;
  /** The one that was asked for, and then its chain. */
  readonly handoffs: readonly ExportedHandoff[];
  /** `null` where the session's repository was not at hand. */
  readonly repository: ExportedRepository | null;
  readonly changes: ExportedChanges | null;
}

export interface ExportedHandoff {
  readonly id: string;
  /** Of its manifest. */
  readonly seal: string;
  /** The session's folder from the repository's top, with `/`. `null` where it is not known to lie in it. */
  readonly folder: string | null;
  /** Who sent it to the sender, where it was imported there. */
  readonly from?: string;
}

export interface ExportedRepository extends SentWork {
  readonly branch: string | null;
  readonly roots: readonly string[];
}

export interface ExportedChanges {
  readonly commits: number;
  /** The commits that a clone needs before it can take the work. */
  readonly bases: readonly string[];
  readonly bundle: Receipt | null;
  /** How many files the patch changes. */
  readonly files: number;
  readonly patch: Receipt | null;
  readonly leftOut: readonly LeftOut[];
}

export const WHY_LEFT_OUT = {
  'secret-file': 'this kind of file holds secrets',
  secret: 'it holds a secret, or did before the change',
  filtered: 'it is under a git filter',
  'too-large': 'it is over 32 MiB',
  repository: 'it is a repository of its own',
  unreadable: 'it cannot be read',
} as const;

export interface LeftOut {
  readonly path: string;
  readonly reason: keyof typeof WHY_LEFT_OUT;
}

/** `index` is a place in `handoffs`. Folders are numbered, so that no id becomes a path. */
export function entryName(index: number, file: TravellingFile | ''): string {
  return `handoffs/${index + 1}/${file}`;
}
