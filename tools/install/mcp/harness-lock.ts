// Taking turns with a harness that rewrites its own file. Its lock is not like ours: a bare folder, kept fresh by its holder.
import fs from 'node:fs';
import path from 'node:path';
import { hasErrorCode, KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { sleepSync } from '../../lib/process/sleep.ts';

/** After this long untouched, the harness too takes the lock's holder for dead. */
const STALE_MS = 10_000;
const PAUSE_MS = 50;
const MAX_TRIES = (2 * STALE_MS) / PAUSE_MS;

export function withHarnessLock(lock: string, work: () => void): void {
  fs.mkdirSync(path.dirname(lock), { recursive: true });
  for (let tries = 1; !tryToTake(lock); tries++) {
    if (tries === MAX_TRIES) throw new KitError('io', `Another program holds ${lock}. Close it, and run this again.`);
    const touchedAt = unlessMissing(() => fs.statSync(lock))?.mtimeMs ?? Date.now();
    if (Date.now() - touchedAt > STALE_MS) unlessMissing(() => fs.rmdirSync(lock));
    else sleepSync(PAUSE_MS);
  }
  try {
    work();
  } finally {
    unlessMissing(() => fs.rmdirSync(lock));
  }
}

function tryToTake(lock: string): boolean {
  try {
    fs.mkdirSync(lock);
    return true;
  } catch (error) {
    if (hasErrorCode(error, 'EEXIST')) return false;
    throw error;
  }
}
