// A ledger names the clone in which its review began. Where that has moved, or is on another machine, another stands in.
import fs from 'node:fs';
import path from 'node:path';
import { listWorktrees, worktreeOnBranch } from '../../git/repository.ts';
import { DEFAULT_SETTINGS } from '../../lib/config/settings.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { readSealed, type StoredFormat, writeSealed } from '../../lib/seal/seal.ts';
import type { Review } from '../model/review.ts';
import type { ReviewArrival } from './arrival.ts';
import { isSyncedFolder } from './layout.ts';

const FORMAT: StoredFormat = { format: 'handoff-kit.review-clone', version: 1 };
const STAND_IN = 'clone.json';

export type Clone = Pick<Review, 'worktree' | 'gitFolder'>;

/** A cache: the next verb that runs in the clone finds it again. */
export function readStandIn(repositoryFolder: string): Clone | undefined {
  const found = unlessFaulty(() => readSealed<Clone>(path.join(repositoryFolder, STAND_IN), FORMAT));
  return found && { worktree: found.worktree, gitFolder: found.gitFolder };
}

export function writeStandIn(repositoryFolder: string, clone: Clone): void {
  unlessFaulty(() => writeSealed(path.join(repositoryFolder, STAND_IN), FORMAT, clone));
}

/** The review that its ledger gives, with the id, folders and settings that hold on this machine. */
export function asItIsHere(folder: string, recorded: Review, arrival: ReviewArrival | undefined): Review {
  const id = path.basename(folder);
  const review = id === recorded.id ? recorded : { ...recorded, id, startedAs: recorded.id };
  return isSyncedFolder(path.dirname(folder)) ? asGuest(folder, review, arrival) : followMove(folder, review);
}

/**
 * A review from another machine keeps none of its sender's folders, sessions or settings but `maxRounds`, so the sender
 * can neither weaken nor instruct this user's agents.
 */
function asGuest(folder: string, review: Review, arrival: ReviewArrival | undefined): Review {
  const nowhere = path.join(folder, 'no-clone');
  const { worktree, gitFolder } = readStandIn(path.dirname(folder)) ?? { worktree: nowhere, gitFolder: nowhere };
  const { maxHandoffChars, diffPerFileChars, maxDeliveriesPerMinute, readOnlyReviewer, autoSummarize } =
    DEFAULT_SETTINGS;
  const { maxRounds } = review.settings;
  return {
    ...review,
    arrivedFrom: arrival?.from ?? 'another machine',
    gitFolder,
    worktree: worktreeOnBranch(gitFolder, review.branch) ?? worktree,
    handoff: undefined,
    developerSession: undefined,
    settings: { maxRounds, maxHandoffChars, diffPerFileChars, maxDeliveriesPerMinute, readOnlyReviewer, autoSummarize },
  };
}

function followMove(folder: string, review: Review): Review {
  const { worktree, gitFolder, branch, current } = review;
  const isRepositoryThere = fs.existsSync(gitFolder);
  if (isRepositoryThere && fs.existsSync(worktree)) return review;
  const clone = isRepositoryThere
    ? { gitFolder, worktree: worktreeOnBranch(gitFolder, branch) ?? worktree }
    : inStandIn(review, readStandIn(path.dirname(folder)));
  return { ...review, ...clone, current: { ...current, signature: undefined } };
}

/**
 * The review's place in the clone that stands in. A linked worktree is found by its path or its branch. If neither
 * finds it, it counts as gone, and the main worktree is not used instead.
 */
function inStandIn({ worktree, gitFolder, branch }: Review, standIn: Clone | undefined): Clone {
  if (!standIn) return { worktree, gitFolder };
  const wasLinked = path.basename(gitFolder) === '.git' && path.dirname(gitFolder) !== worktree;
  if (!wasLinked) return standIn;
  const hasStayed = listWorktrees({ top: standIn.worktree, commonDir: standIn.gitFolder }).includes(worktree);
  const found = hasStayed && fs.existsSync(worktree) ? worktree : worktreeOnBranch(standIn.gitFolder, branch);
  return { gitFolder: standIn.gitFolder, worktree: found ?? worktree };
}
