// Finding a repository reads a few small files and starts no process, so it is cheap enough for a hook or a listing.
import fs from 'node:fs';
import path from 'node:path';
import { KitError, unlessMissing } from '../lib/errors/errors.ts';
import { namesIn } from '../lib/files/names-in.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';

export interface Repository {
  /** The working tree's top folder, with symlinks resolved. Paths in results are relative to it, with `/`. */
  readonly top: string;
  readonly gitDir: string;
  /** The same for all worktrees of one repository. */
  readonly commonDir: string;
  readonly surroundings: Surroundings;
  /** A folder of our own that is searched beside the repository's objects, and takes every new one. */
  readonly extraObjects?: string;
}

/** The repository around `surroundings.cwd`, if there is one. */
export function findRepository(surroundings: Surroundings): Repository | undefined {
  const start = unlessMissing(() => fs.realpathSync.native(surroundings.cwd));
  if (start === undefined) return undefined;
  const ceilings = surroundings.env.GIT_CEILING_DIRECTORIES?.split(path.delimiter) ?? [];
  for (let top = start; ; top = path.dirname(top)) {
    const gitDir = gitDirOf(top);
    if (gitDir) return { top, gitDir, commonDir: followPointer(gitDir, 'commondir') ?? gitDir, surroundings };
    if (top === path.dirname(top) || ceilings.includes(path.dirname(top))) return undefined;
  }
}

export function requireRepository(surroundings: Surroundings): Repository {
  const repository = findRepository(surroundings);
  if (repository) return repository;
  const cause = fs.existsSync(surroundings.cwd) ? 'is not inside a git repository' : 'does not exist';
  throw new KitError('io', `${surroundings.cwd} ${cause}.`);
}

/** The top folders of all worktrees, this one first. One that has been deleted but not pruned is still listed. */
export function listWorktrees({ top, commonDir }: Pick<Repository, 'top' | 'commonDir'>): string[] {
  const main = path.basename(commonDir) === '.git' ? [path.dirname(commonDir)] : [];
  const records = path.join(commonDir, 'worktrees');
  const linked = namesIn(records).flatMap((name) => {
    const dotGit = followPointer(path.join(records, name), 'gitdir');
    return dotGit === undefined ? [] : [path.dirname(dotGit)];
  });
  return [...new Set([top, ...main, ...linked])];
}

/** The top folder of the worktree that has this branch checked out. */
export function worktreeOnBranch(commonDir: string, branch: string | undefined): string | undefined {
  if (branch === undefined) return undefined;
  return listWorktrees({ top: commonDir, commonDir }).find((top) => {
    const gitDir = gitDirOf(top);
    return gitDir && fs.readFileSync(path.join(gitDir, 'HEAD'), 'utf8').trim() === `ref: refs/heads/${branch}`;
  });
}

function gitDirOf(folder: string): string | undefined {
  const dotGit = path.join(folder, '.git');
  const stats = unlessMissing(() => fs.statSync(dotGit, { throwIfNoEntry: false }));
  if (!stats) return undefined;
  const gitDir = stats.isFile() ? followPointer(folder, '.git') : fs.realpathSync.native(dotGit);
  return gitDir && fs.existsSync(path.join(gitDir, 'HEAD')) ? gitDir : undefined;
}

/** Git links worktrees and submodules through one-line files that hold a path. */
function followPointer(folder: string, name: string): string | undefined {
  const file = path.join(folder, name);
  if (!fs.existsSync(file)) return undefined;
  const written = fs.readFileSync(file, 'utf8').replace(/^gitdir: |[\r\n]+$/g, '');
  const target = path.resolve(folder, written);
  return unlessMissing(() => fs.realpathSync.native(target)) ?? target;
}
