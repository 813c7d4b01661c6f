// Which reviews are a clone's: those begun in it, those of a clone of its repository that is no longer at its path, and
// those that were synced for its repository. A clone is of a repository if it has that repository's commits.
import fs from 'node:fs';
import path from 'node:path';
import { commitsHeld, isShallow } from '../../git/identity.ts';
import { findRepository, type Repository } from '../../git/repository.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Review } from '../model/review.ts';
import {
  allRepositoryFolders,
  commitOfSyncedFolder,
  isSyncedFolder,
  possiblyActiveIdsIn,
  repositoryFolder,
  reviewIdsIn,
} from './layout.ts';
import { readRecorded, readReviewHead } from './read.ts';
import { type Clone, readStandIn, writeStandIn } from './stand-in.ts';

/** More than one, since git may have garbage-collected the base of a review after an amend. */
const REVIEWS_SAMPLED = 5;

/** Its own folder comes first. Each of the others gets a note that this clone stands in for its own. */
export function foldersOfClone(home: Home, repository: Repository): string[] {
  const own = repositoryFolder(home, repository);
  const others = allRepositoryFolders(home).filter((folder) => folder !== own && !hasItsClone(home, folder));
  const known = others.filter((folder) => readStandIn(folder)?.gitFolder === repository.commonDir);
  const open = others
    .filter((folder) => !known.includes(folder))
    .map((folder) => ({ folder, commits: tellingCommits(folder, repository) }));
  const asked = open.flatMap(({ commits }) => commits);
  const held = unlessFaulty(() => commitsHeld(repository, asked));
  const found = open.filter(({ commits }) => commits.some((id) => held?.has(id))).map(({ folder }) => folder);
  for (const folder of found) writeStandIn(folder, cloneOf(repository));
  return [own, ...known, ...found];
}

/** The folders whose reviews are of the same clone as this one, as far as that is already known. */
export function foldersBeside(home: Home, reviewFolder: string, { gitFolder }: Review): string[] {
  const standingIn = allRepositoryFolders(home).filter((folder) => readStandIn(folder)?.gitFolder === gitFolder);
  return [...new Set([path.dirname(reviewFolder), repositoryFolder(home, { commonDir: gitFolder }), ...standingIn])];
}

/** Whether the clone in which these reviews began is still there. One head usually tells, and no git is run. */
function hasItsClone(home: Home, folder: string): boolean {
  if (isSyncedFolder(folder)) return false;
  return sampleOf(folder).some((review) => {
    const worktree = unlessFaulty(() => readReviewHead(review).review.worktree);
    const repository = worktree && unlessFaulty(() => findRepository({ ...home, cwd: worktree }));
    if (repository && repositoryFolder(home, repository) === folder) return true;
    return unlessFaulty(() => fs.existsSync(readRecorded(review).review.gitFolder));
  });
}

/** A clone that has one of these commits is of the reviews' repository. None where another clone stands in already. */
function tellingCommits(folder: string, repository: Repository): string[] {
  const bases = (): string[] =>
    sampleOf(folder).flatMap((review) => unlessFaulty(() => readRecorded(review).review.base.id) ?? []);
  if (isSyncedFolder(folder)) return [commitOfSyncedFolder(folder), ...(isShallow(repository) ? bases() : [])];
  const standIn = readStandIn(folder);
  return standIn && fs.existsSync(standIn.gitFolder) ? [] : bases();
}

function sampleOf(folder: string): string[] {
  const active = possiblyActiveIdsIn(folder);
  const ids = active.length > 0 ? active : reviewIdsIn(folder);
  return ids.slice(0, REVIEWS_SAMPLED).map((id) => path.join(folder, id));
}

function cloneOf({ top, commonDir }: Repository): Clone {
  return { gitFolder: commonDir, worktree: path.basename(commonDir) === '.git' ? path.dirname(commonDir) : top };
}
