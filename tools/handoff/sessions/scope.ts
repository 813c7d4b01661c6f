import { realpathSync } from 'node:fs';
import path from 'node:path';
import { findRepository, listWorktrees } from '../../git/repository.ts';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { isWithin } from '../../lib/files/relative-path.ts';
import { memoize } from '../../lib/laziness/memoize.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { SessionQuery } from './discover.ts';

export interface Scope extends Required<Pick<SessionQuery, 'mayFit' | 'fits'>> {
  /** The top folder of this worktree or, outside a repository, the working folder. */
  readonly top: string;
  contains(cwd: string): boolean;
}

/** The sessions of this repository, its subfolders and its other worktrees. Outside one, those of this folder and below. */
export function thisRepository(surroundings: Surroundings): Scope {
  const repository = findRepository(surroundings);
  const here = resolveLinks(surroundings.cwd);
  const tops = repository ? listWorktrees(repository) : [here];

  const judge = (cwd: string): boolean => {
    const folder = resolveLinks(cwd);
    const itsOwn = repository && path.isAbsolute(folder) ? findRepository({ ...surroundings, cwd: folder }) : undefined;
    if (itsOwn) return itsOwn.commonDir === repository?.commonDir;
    // A folder that has been deleted can only be judged by its name.
    return tops.some((top) => isWithin(comparable(folder), comparable(top)));
  };
  const contains = memoize((cwd: string) => ignoringUnreadable(() => judge(cwd)) ?? false);
  const ranHere = (stored: StoredSession): boolean | undefined =>
    stored.ranIn && [here, surroundings.cwd, ...tops].some(stored.ranIn);
  return {
    top: repository?.top ?? surroundings.cwd,
    contains,
    mayFit: (stored) => (stored.cwd === undefined ? ranHere(stored) !== false : contains(stored.cwd)),
    fits: ({ cwd, stored }) => (cwd === undefined ? ranHere(stored) === true : contains(cwd)),
  };
}

/** `\\?\C:\x`, `C:\x` and `/mnt/c/x` are one folder. Letter case is ignored only on such a drive. */
export function comparable(folder: string): string {
  const [, windowsDrive, mountedDrive, rest = ''] =
    /^(?:(?:\\\\\?\\)?([A-Za-z]):|\/mnt\/([A-Za-z]))([\\/].*)?$/s.exec(folder) ?? [];
  const drive = windowsDrive ?? mountedDrive;
  return (drive === undefined ? folder : `${drive}:${rest.replaceAll('\\', '/')}`.toLowerCase()).replace(/\/$/, '');
}

/** Through the nearest parent that still exists. */
export function resolveLinks(folder: string): string {
  if (!path.isAbsolute(folder) || folder === path.dirname(folder)) return folder;
  return (
    ignoringUnreadable(() => realpathSync.native(folder)) ??
    path.join(resolveLinks(path.dirname(folder)), path.basename(folder))
  );
}

/** A session may have run in any folder, also one that this user may not enter. */
function ignoringUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
