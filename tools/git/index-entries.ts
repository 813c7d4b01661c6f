import type { Repository } from './repository.ts';
import { runGit } from './run-git.ts';

/** A file that is not in conflict, then what git noted of it on disk. No other command prints those notes. */
const ENTRY = /^(\d+) (\w+) 0\t([^\0]+)\0 {2}ctime: (\d+):(\d+)\n {2}mtime: (\d+):(\d+)\n.*\n.*\n {2}size: (\d+)/gm;

export interface IndexEntry {
  readonly mode: string;
  readonly id: string;
  /** The file's times on disk when git last found it unchanged. They are 0, like its size, if git never has. */
  readonly ctimeNs: bigint;
  readonly mtimeNs: bigint;
  /** Only its low 32 bits. */
  readonly size: bigint;
}

/** By name, in Latin-1 like the names of a status. */
export function readIndexEntries(repository: Repository): Map<string, IndexEntry> {
  const listing = runGit(repository, ['ls-files', '--stage', '--debug', '-z']).toString('latin1');
  const entries = new Map<string, IndexEntry>();
  for (const [, mode = '', id = '', name = '', ...numbers] of listing.matchAll(ENTRY)) {
    const [ctime, ctimeFraction, mtime, mtimeFraction, size = 0n] = numbers.map(BigInt);
    const times = { ctimeNs: nanoseconds(ctime, ctimeFraction), mtimeNs: nanoseconds(mtime, mtimeFraction) };
    entries.set(name, { mode, id, size, ...times });
  }
  return entries;
}

function nanoseconds(seconds = 0n, fraction = 0n): bigint {
  return seconds * 1_000_000_000n + fraction;
}
