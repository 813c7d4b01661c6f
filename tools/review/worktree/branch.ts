// A review is of one branch. A revision from another would put a different change under the same review.
import { wasRenamed, workingBranch } from '../../git/branch.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { branchName } from '../model/wording.ts';
import type { StoredReview } from '../store/read.ts';
import { worktreeOf } from '../store/snapshots.ts';

export interface BranchMove {
  /** `null` is a detached `HEAD`. */
  readonly to: string | null;
  readonly isRename: boolean;
}

/** `undefined` while the review's worktree is on the review's branch, and once it has gone. */
export function branchMoveOf(surroundings: Surroundings, stored: StoredReview): BranchMove | undefined {
  const worktree = worktreeOf(surroundings, stored);
  if (!worktree) return undefined;
  const [then, now] = [stored.review.branch, workingBranch(worktree)];
  if (then === (now && redact(now))) return undefined;
  return { to: now ?? null, isRename: then !== undefined && now !== undefined && wasRenamed(worktree, then, now) };
}

/** Whether a revision needs `--other-branch`. A renamed branch is the same branch. */
export function isOtherBranch(move: BranchMove | undefined): move is BranchMove {
  return move !== undefined && !move.isRename;
}

export function refuseOtherBranch({ review }: StoredReview, move: BranchMove | undefined): void {
  if (!isOtherBranch(move)) return;
  const { id, branch = null, worktree } = review;
  const cause = `Review ${id} is of ${branchName(branch)}, but ${worktree} is now on ${branchName(move.to)}.`;
  const cure = 'Switch back; or, if the work has moved here, say so with "handoff review revision --other-branch".';
  throw new KitError('wrong_state', `${cause} ${cure}`, { reason: 'other_branch', id, branch, currentBranch: move.to });
}
