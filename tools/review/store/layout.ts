// <root>/reviews/<repository>/<id>/   events.jsonl, head.json, objects/pack/ (the snapshots), and locks while in use
// <root>/reviews/<repository>/ended/  an empty file for each review that is not active: a cache, which may be deleted
// <root>/reviews/<repository>/clone.json  the clone that stands in for one that is not here: a cache too
// <root>/reviews/synced.<commit>/     the same, for reviews that began on other machines, by the repository's first commit
// damaged/, in either folder          what a repair has kept aside: a review's files, or all that is left of a review
import path from 'node:path';
import type { Repository } from '../../git/repository.ts';
import { hasErrorCode, isNotWritable, isSystemError, KitError, messageOf } from '../../lib/errors/errors.ts';
import { hashedFolderName } from '../../lib/files/folder-name.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import type { Home } from '../../lib/handoff-root.ts';

export const REVIEWS = 'reviews';
export const LOCK = 'lock';
const SYNCED = 'synced.';
export const REVIEW_ID = /^R-[0-9a-f]{8}$/;

/** All worktrees of a repository share one folder. */
export function repositoryFolder({ root }: Home, { commonDir }: Pick<Repository, 'commonDir'>): string {
  return path.join(root, REVIEWS, hashedFolderName(commonDir));
}

export function syncedFolder({ root }: Home, firstCommit: string): string {
  return path.join(root, REVIEWS, `${SYNCED}${firstCommit}`);
}

/** This alone says that a review is someone else's, so no lost or damaged file can make it pass for this user's. */
export function isSyncedFolder(folder: string): boolean {
  return path.basename(folder).startsWith(SYNCED);
}

export function commitOfSyncedFolder(folder: string): string {
  return path.basename(folder).slice(SYNCED.length);
}

export function allRepositoryFolders({ root }: Home): string[] {
  const reviews = path.join(root, REVIEWS);
  return namesIn(reviews).map((name) => path.join(reviews, name));
}

export function reviewIdsIn(folder: string): string[] {
  return namesIn(folder).filter((name) => REVIEW_ID.test(name));
}

/** Without those known to have ended, so that finding the active review does not read a thousand heads. */
export function possiblyActiveIdsIn(folder: string): string[] {
  const ended = new Set(namesIn(path.join(folder, 'ended')));
  return reviewIdsIn(folder).filter((id) => !ended.has(id));
}

export function endedMark(reviewFolder: string): string {
  return path.join(path.dirname(reviewFolder), 'ended', path.basename(reviewFolder));
}

export function packFolder(reviewFolder: string): string {
  return path.join(reviewFolder, 'objects', 'pack');
}

/** An empty file, which says that the review's snapshots were deleted on purpose. */
export function prunedMark(reviewFolder: string): string {
  return path.join(reviewFolder, 'pruned');
}

/** Runs work that writes under the root. Where a sandbox forbids that, the error says what to do about it. */
export function writingUnder<T>({ root }: Home, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainUnwritable(error, root);
  }
}

export function explainUnwritable(error: unknown, folder: string): unknown {
  // Some sandboxes hide a folder, or put a file in its place, where others refuse the write.
  const cannotBeMade =
    isSystemError(error) && error.syscall === 'mkdir' && hasErrorCode(error, 'ENOENT', 'ENOTDIR', 'EEXIST');
  if (!isNotWritable(error) && !cannotBeMade) return error;
  const cure = `If this is an agent's sandbox, allow it to write to ${folder}, or run this command outside the sandbox.`;
  return new KitError('io', `${messageOf(error)} ${cure}`, { folder });
}
