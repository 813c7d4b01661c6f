import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { isAtRoundLimit } from '../../review/model/developer-rules.ts';
import { isActive, type Note, roundsOf } from '../../review/model/review.ts';
import { type ReviewView, viewOf } from '../../review/report/view.ts';
import { locateReview } from '../../review/store/locate.ts';
import { readReview, type StoredReview } from '../../review/store/read.ts';
import { type BranchMove, branchMoveOf, isOtherBranch } from '../../review/worktree/branch.ts';
import { hasEditsSinceRound, unreviewedFiles } from '../../review/worktree/staleness.ts';
import type { Reference } from '../http/requests.ts';
import { type AllowedActions, allowedActions, waivableFindings } from './allowed.ts';
import { exchangeOf, type Step } from './exchange.ts';
import { type Side, sidesOf } from './sides.ts';

export interface ReviewDetail {
  readonly review: ReviewView;
  /** One for each round. */
  readonly briefs: readonly string[];
  readonly notes: readonly Note[];
  readonly exchange: readonly Step[];
  /** Whether edits have outdated the verdict. `null` where the worktree cannot be compared with the snapshot. */
  readonly stale: boolean | null;
  /** Where the worktree of an active review differs from the current round's snapshot. */
  readonly editedFiles: readonly string[];
  readonly sides: { readonly developer: Side; readonly reviewer: Side };
  readonly allowed: AllowedActions;
  readonly waivable: readonly string[];
  readonly needsForce: boolean;
  /** Where the worktree is, if a revision from there must be asked for. */
  readonly otherBranch: BranchMove | null;
}

export async function describeReview(home: Home, { id }: Reference): Promise<ReviewDetail> {
  const stored = readReview(locateReview(home, id));
  const { review } = stored;
  const view = viewOf(review);
  const allowed = allowedActions(review);
  // The record stays readable whatever has become of the repository.
  const move = allowed.revision ? unlessFaulty(() => branchMoveOf(home, stored)) : undefined;
  return {
    review: view,
    briefs: roundsOf(review).map(({ brief }) => brief),
    notes: review.notes,
    exchange: exchangeOf(stored),
    ...(unlessFaulty(() => editsSince(home, stored)) ?? { stale: null, editedFiles: [] }),
    sides: await sidesOf(home, view),
    allowed,
    waivable: waivableFindings(review),
    needsForce: isAtRoundLimit(review),
    otherBranch: isOtherBranch(move) ? move : null,
  };
}

/** Documentation that is written after a pass does not outdate it, as `complete` accepts that. */
function editsSince(home: Home, stored: StoredReview): Pick<ReviewDetail, 'stale' | 'editedFiles'> {
  const { verdict } = stored.review.current;
  const hasEdits = hasEditsSinceRound(home, stored);
  if (!hasEdits || !isActive(stored.review)) return { stale: verdict ? hasEdits : false, editedFiles: [] };
  const { files, edited } = unreviewedFiles(home, stored);
  return { stale: verdict !== undefined && (verdict.result === 'fail' || files.length > 0), editedFiles: edited };
}
