// Decides which blob a tree holds for each file under a filter. It is never the content on disk, which may be
// decrypted.
import { type IndexEntry, readIndexEntries } from '../index-entries.ts';
import { readBlobs } from '../objects.ts';
import type { Repository } from '../repository.ts';
import { fileOnDisk, pathOf, type Status } from '../status.ts';
import { filtersOf } from './attributes.ts';
import { compareUnfiltered, type Likeness, type OnDisk, readOnDisk } from './on-disk.ts';
import { LFS } from './programs.ts';

/** A file under a filter as one tree has it, by which a later tree can tell whether it has changed since. */
export interface FilteredFile {
  readonly path: string;
  /** Of its content on disk. */
  readonly sha256: string;
  /** Git's own blob of it. A file that differs from `HEAD` has none, and gets a stand-in. */
  readonly id?: string;
  /** It has been touched, and only its filter could tell whether it still matches that blob. */
  readonly unsure?: true;
}

export interface SettledFile {
  /** As in the status. */
  readonly name: string;
  readonly mode: string;
  readonly file: FilteredFile;
}

/** With `earlier`, even an empty list, the result also has the unchanged files that a later touch would put in doubt. */
export function settleFilteredFiles(
  repository: Repository,
  status: Status,
  switchedOff: ReadonlySet<string>,
  earlier?: readonly FilteredFile[],
): SettledFile[] {
  const written = new Set(status.written);
  const known = new Map(earlier?.map((file) => [Buffer.from(file.path).toString('latin1'), file]));
  const changed = new Set([...written, ...status.stagedContent, ...known.keys()]);
  const isOpaque = (filter: string): boolean => switchedOff.has(filter) && filter !== LFS;
  const wholeIndex = earlier && [...switchedOff].some(isOpaque) ? readIndexEntries(repository) : undefined;
  const filters = filtersOf(repository, [...new Set([...changed, ...(wholeIndex?.keys() ?? [])])], 'latin1');
  if (filters.size === 0) return [];

  const index = wholeIndex ?? readIndexEntries(repository);
  const isDoubted = (name: string): boolean => status.modified.has(name) && switchedOff.has(filters.get(name) ?? '');
  const inLfs = [...filters.keys()].filter((name) => filters.get(name) === LFS);
  const pointers = readPointers(repository, inLfs.filter(isDoubted), index);
  const likenessOf = (name: string, disk: OnDisk): Likeness => {
    const entry = index.get(name);
    if (!entry || status.stagedContent.has(name)) return 'changed';
    if (!written.has(name)) return 'same';
    return isDoubted(name) ? compareUnfiltered(disk, entry, pointers.get(name)) : 'changed';
  };

  const skipped = new Set(status.skipped.map(({ path }) => path));
  return [...filters].flatMap(([name, filter]): SettledFile[] => {
    const entry = index.get(name);
    const belongs = (written.has(name) || entry) && (changed.has(name) || isOpaque(filter));
    const disk = belongs && !skipped.has(pathOf(name)) && readOnDisk(fileOnDisk(repository, name));
    if (!disk) return [];
    const mode = status.modified.get(name) ?? (entry && !written.has(name) ? entry.mode : modeOf(disk));
    const now = { path: pathOf(name), sha256: disk.sha256 };
    return [{ name, mode, file: settle(now, likenessOf(name, disk), entry?.id, known.get(name)) }];
  });
}

function settle(now: FilteredFile, likeness: Likeness, id: string | undefined, then?: FilteredFile): FilteredFile {
  const isAsThen = then?.sha256 === now.sha256;
  // Touching, staging or committing the same content must not make another tree.
  if (isAsThen && !then.unsure) return then;
  if (likeness === 'changed') return now;
  if (likeness === 'same') return { ...now, id };
  return then?.id === id && !isAsThen ? now : { ...now, id, unsure: true };
}

function readPointers(
  repository: Repository,
  names: readonly string[],
  index: ReadonlyMap<string, IndexEntry>,
): Map<string, Buffer | undefined> {
  const ids = names.map((name) => index.get(name)?.id ?? '');
  const blobs = readBlobs(repository, ids);
  return new Map(names.map((name, position) => [name, blobs[position]]));
}

function modeOf({ stats }: OnDisk): string {
  return stats.mode & 0o100n ? '100755' : '100644';
}
