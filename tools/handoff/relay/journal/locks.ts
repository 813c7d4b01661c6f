import path from 'node:path';
import { KitError } from '../../../lib/errors/errors.ts';
import { hashedFolderName } from '../../../lib/files/folder-name.ts';
import { tryLock } from '../../../lib/files/lock.ts';
import { type Home, makeStoreFolder } from '../../../lib/handoff-root.ts';
import { workplaceOf } from './locate.ts';

/** Holds the lock that gives a relay's journal one writer at a time. */
export function holdingRelay<T>(home: Home, id: string, work: () => Promise<T> | T): Promise<T> {
  return holding(
    home,
    `journal-of-${id}`,
    `${id} is still running. "handoff relay --status ${id}" shows where it stands.`,
    work,
  );
}

/** Holds the lock that allows one relay at a time in the working tree of `home.cwd`. */
export function holdingWorkplace<T>(home: Home, work: () => Promise<T>): Promise<T> {
  const workplace = workplaceOf(home);
  const refusal = `Another relay is at work in ${workplace}. "handoff relay --status" there shows it.`;
  return holding(home, `relay-in-${hashedFolderName(workplace)}`, refusal, work);
}

async function holding<T>(home: Home, name: string, refusal: string, work: () => Promise<T> | T): Promise<T> {
  const lock = tryLock(path.join(makeStoreFolder(home, 'locks'), name));
  if (!lock) throw new KitError('io', refusal);
  try {
    return await work();
  } finally {
    lock.release();
  }
}
