import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { count } from '../../lib/text/wording.ts';
import { sendRevision } from '../developer/steps.ts';
import { isAtRoundLimit } from '../model/developer-rules.ts';
import type { Route } from '../model/events.ts';
import { openFindings, type Review } from '../model/review.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import type { Acting } from '../store/write.ts';
import { branchMoveOf, refuseOtherBranch } from '../worktree/branch.ts';
import { unreviewedFiles } from '../worktree/staleness.ts';
import type { Reply } from './ask-peer.ts';
import { asCarrier, type CarryOptions } from './carry.ts';
import { isDisputed, obtainFix, resolutionsIn } from './implementer.ts';
import { carryToReviewer } from './review-round.ts';

const TIMES_RAISED_TO_STOP = 3;

export interface Stop {
  readonly reason:
    | 'passed'
    | 'max_rounds'
    | 'no_changes'
    | 'recurring_finding'
    | 'disputed'
    | 'peer_unavailable'
    | 'other_branch'
    | 'stale'
    | 'closed'
    | 'interrupted';
  readonly message: string;
}

export interface LoopOptions extends CarryOptions {
  /** Without one, the loop stops at the first failed round. */
  readonly implementer?: Route;
}

/** Alternates review and fix until there is a reason to stop. Each step starts from the ledger, so it can be resumed. */
export function runLoop(
  home: Home,
  folder: string,
  options: LoopOptions = {},
): Promise<StoredReview & { readonly stop: Stop }> {
  return asCarrier({ home, folder }, options, async (carrying) => {
    for (;;) {
      const stop = await step(home, readReview(folder), { ...options, ...carrying });
      if (!stop) continue;
      const stored = readReview(folder);
      return { ...stored, stop: stored.review.closed ? closed(stored.review) : stop };
    }
  });
}

/** Why a failed round must go to a person and not round the loop again. Whatever carries feedback unasked obeys it. */
export function reasonToStop(review: Review): Stop | undefined {
  if (review.closed) return closed(review);
  const recurring = openFindings(review).find(({ timesRaised }) => timesRaised >= TIMES_RAISED_TO_STOP);
  if (recurring) {
    return {
      reason: 'recurring_finding',
      message: `The same finding, ${recurring.id}, has come back for a third time. A person should decide.`,
    };
  }
  if (!isAtRoundLimit(review)) return undefined;
  const rounds = count(review.current.round, 'round');
  return {
    reason: 'max_rounds',
    message: `There is no pass after ${rounds}, and maxRounds is ${review.settings.maxRounds}. "revision --force" opens one more.`,
  };
}

async function step(home: Home, stored: StoredReview, options: LoopOptions): Promise<Stop | undefined> {
  const { folder, review } = stored;
  if (review.closed) return closed(review);
  try {
    if (review.status === 'awaiting_qa') return await reviewStep(home, stored, options);
    if (review.status === 'needs_revision') {
      return await fixStep({ home, folder, actor: review.developer }, stored, options);
    }
  } catch (error) {
    if (!(error instanceof KitError) || error.code !== 'wrong_state') throw error;
    if (error.details.reason === 'no_changes') {
      const cure = 'It is not asked twice: make the changes, then "run" again.';
      return {
        reason: 'no_changes',
        message: `The implementer made no new changes after round ${review.current.round}. ${cure}`,
      };
    }
    if (error.details.reason === 'other_branch') return { reason: 'other_branch', message: error.message };
    // Someone else took the step, or closed the review: go on from there.
    return hasMovedOn(stored) ? undefined : { reason: 'peer_unavailable', message: error.message };
  }
  const isComparable = review.status !== 'completed' && !review.current.isFromElsewhere;
  const isStale = isComparable && unreviewedFiles(home, stored).files.length > 0;
  return isStale
    ? {
        reason: 'stale',
        message: `Round ${review.current.round} passed, but the code has changed since. Send a "revision".`,
      }
    : { reason: 'passed', message: `The review passed in round ${review.current.round}.` };
}

async function reviewStep(home: Home, { folder }: StoredReview, options: LoopOptions): Promise<Stop | undefined> {
  const { failure } = await carryToReviewer(home, folder, options);
  return failure && unavailable('reviewer', failure);
}

async function fixStep(acting: Acting, stored: StoredReview, options: LoopOptions): Promise<Stop | undefined> {
  const stop = reasonToStop(stored.review);
  if (stop) return stop;
  if (!options.implementer) {
    const cure = 'Read "feedback" and send a "revision", or name one with --implementer.';
    return {
      reason: 'peer_unavailable',
      message: `Round ${stored.review.current.round} failed, and there is no implementer to fix it. ${cure}`,
    };
  }
  // Checked before the implementer starts, or it would edit the wrong branch.
  refuseOtherBranch(stored, branchMoveOf(acting.home, stored));
  const reply = await obtainFix(acting, stored, options.implementer, options);
  if (!reply.ok) return unavailable('implementer', reply);
  // The implementer may have sent the revision itself.
  if (hasMovedOn(stored)) return undefined;
  const resolutions = resolutionsIn(readReview(acting.folder).review, reply.text);
  const dispute = resolutions.find(isDisputed);
  if (dispute) {
    return {
      reason: 'disputed',
      message: redact(
        `The implementer disputes ${dispute.finding}, so a person should decide: "waive" it, or fix it and send a "revision". It says: ${dispute.note}`,
      ),
    };
  }
  for (const warning of (await sendRevision(acting, { resolutions, force: false })).warnings) {
    options.onProgress?.(warning);
  }
  return undefined;
}

function hasMovedOn({ folder, review }: StoredReview): boolean {
  const now = readReview(folder).review;
  return now.closed || now.status !== review.status || now.current.round !== review.current.round;
}

function unavailable(peer: string, { text, stoppedBy }: Pick<Reply, 'text' | 'stoppedBy'>): Stop {
  if (stoppedBy && stoppedBy !== 'timeout') {
    return { reason: 'interrupted', message: 'It was interrupted. "run" picks up from here.' };
  }
  return {
    reason: 'peer_unavailable',
    message: `The ${peer} is unavailable or failed. ${redact(text)} "run" tries again.`,
  };
}

function closed({ id }: Review): Stop {
  return { reason: 'closed', message: `Review ${id} was closed.` };
}
