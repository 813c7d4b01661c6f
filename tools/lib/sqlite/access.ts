// A plain read-only connection to a database in WAL mode still creates `-wal` and `-shm` files, and fails where it
// cannot. So the way to open one follows from which of those files are there.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { holdsCommit } from './write-ahead-log.ts';

const BUSY_TIMEOUT_MS = 5_000;

export interface Access {
  readonly uri: string;
  /** Statements to run before the first read. */
  readonly setup: string;
  /** False once the files have changed in a way that this kind of connection is not safe against. */
  stillHolds(): boolean;
}

export function chooseAccess(path: string, platform: NodeJS.Platform): Access {
  // SQLite looks for the sidecars beside a link's target.
  const file = fs.realpathSync(path);
  // SQLite takes no host, so the server of a Windows share goes into the path.
  const { host, pathname } = pathToFileURL(file);
  const uri = `file://${host && `//${host}`}${pathname}?mode=ro`;
  // SQLite deletes a log beside an empty database, and one in which it finds no commit. Neither log may be opened.
  const isEmpty = fs.statSync(file).size === 0;
  if (!isEmpty && mayHaveWriter(file)) {
    const setup = `PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS};`;
    return { uri: `${uri}&readonly_shm=1`, setup, stillHolds: () => mayHaveWriter(file) };
  }

  // The remaining ways take no lock, so any write during the read voids it.
  const before = stampOf(file);
  const stillHolds = (): boolean => stampOf(file) === before;
  if (isEmpty || !holdsCommit(`${file}-wal`)) return { uri: `${uri}&immutable=1`, setup: '', stillHolds };
  // In exclusive mode SQLite indexes the log in memory; without locks, that mode shuts nobody out.
  const withoutLocks = platform === 'win32' ? 'win32-none' : 'unix-none';
  return { uri: `${uri}&vfs=${withoutLocks}`, setup: 'PRAGMA locking_mode = EXCLUSIVE;', stillHolds };
}

function mayHaveWriter(file: string): boolean {
  const has = (suffix: string): boolean => fs.existsSync(file + suffix);
  return (has('-wal') && has('-shm')) || has('-journal');
}

function stampOf(file: string): string {
  const stats = [file, `${file}-wal`].map((each) => fs.statSync(each, { throwIfNoEntry: false }));
  return stats.map((each) => `${each?.size}:${each?.mtimeMs}`).join(' ');
}
