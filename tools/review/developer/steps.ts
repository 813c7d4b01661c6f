// What the developer does with a review that exists. Each function returns the review as it then stands.

import { findRepository } from '../../git/repository.ts';
import { qualifiedId } from '../../handoff/store/names.ts';
import { KitError } from '../../lib/errors/errors.ts';
import {
  checkRevision,
  decideClose,
  decideComplete,
  decideFeedback,
  decideNote,
  decideReopen,
  decideRevision,
  isAtRoundLimit,
  type RevisionRequest,
  requireNewChanges,
} from '../model/developer-rules.ts';
import type { NoteScope } from '../model/events.ts';
import { requireRound, requireStatus } from '../model/guards.ts';
import type { Review } from '../model/review.ts';
import { namesAfter } from '../model/title.ts';
import { feedbackMessage } from '../report/messages.ts';
import { tryReadAccount } from '../round/account.ts';
import { prepareSubmission } from '../round/submission.ts';
import { requireAllowance } from '../store/allowance.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { requireSnapshots } from '../store/snapshots.ts';
import { type Acting, actNow, commit } from '../store/write.ts';
import { checkSnapshots } from '../verify.ts';
import { branchMoveOf, refuseOtherBranch } from '../worktree/branch.ts';
import { unreviewedFiles } from '../worktree/staleness.ts';

/** The reviewer's report as a message for the implementer. Asking again gives it again, and records nothing more. */
export function sendFeedback(acting: Acting): StoredReview & { readonly message: string } {
  const stored = commit(acting, decideFeedback);
  return { ...stored, message: feedbackMessage(acting.home, stored.review, 'agent') };
}

/** Opens the next round. It does not run an automatic reviewer: `reviewRound` does. */
export async function sendRevision(
  acting: Acting,
  request: RevisionRequest & { readonly skipsSummary?: boolean; readonly allowsOtherBranch?: boolean },
): Promise<StoredReview & { readonly warnings: readonly string[] }> {
  const { home, folder, actor } = acting;
  const stored = readReview(folder);
  const { review } = stored;
  const resolutions = checkRevision(review, request, actNow(actor));
  requireAllowance(home, review);
  checkSnapshots(stored);
  const move = branchMoveOf(home, stored);
  if (!request.allowsOtherBranch) refuseOtherBranch(stored, move);
  const session = review.developerSession && qualifiedId(review.developerSession.harness, review.developerSession.id);
  const account = await tryReadAccount(home, review.handoff ?? session ?? undefined);
  const { submission, warnings } = await prepareSubmission(home, {
    folder,
    terms: { ...review, ...namesAfter(review, move?.to) },
    account,
    skipsSummary: request.skipsSummary,
    revision: { of: review, resolutions, forced: isAtRoundLimit(review), movedTo: move?.to },
    requireChanges: (tree) => requireNewChanges(review, tree),
  });
  // Checks may have taken minutes.
  if (branchMoveOf(home, stored)?.to !== move?.to) {
    const message = `The branch of ${review.worktree} changed while the round was prepared, so none was opened.`;
    throw new KitError('wrong_state', message, { reason: 'other_branch' });
  }
  const revised = commit(acting, (latest, act) => decideRevision(latest, submission, act));
  return { ...revised, warnings: [...warnings, ...sentFromElsewhere(acting, review)] };
}

export function completeReview(acting: Acting): StoredReview {
  const stored = readReview(acting.folder);
  const { current } = stored.review;
  requireStatus(stored.review, 'complete', 'awaiting_documentation');
  const { tree, files } = unreviewedFiles(acting.home, stored);
  return commit(acting, (latest) => {
    requireRound(latest, current.round);
    return decideComplete(latest, tree, files);
  });
}

export function addNote(acting: Acting, scope: NoteScope, text: string): StoredReview {
  return commit(acting, () => decideNote(scope, text));
}

export function closeReview(acting: Acting): StoredReview {
  return commit(acting, decideClose);
}

export function reopenReview(acting: Acting): StoredReview {
  return commit(acting, (review) => {
    const events = decideReopen(review);
    requireSnapshots(acting.folder);
    return events;
  });
}

/** A review is found from any worktree of its repository, but its files are only ever those of its own. */
function sentFromElsewhere({ home }: Acting, { id, worktree, gitFolder }: Review): string[] {
  const here = findRepository(home);
  if (here?.commonDir !== gitFolder || here.top === worktree) return [];
  return [`Review ${id} is of the worktree ${worktree}, so the files there were sent, and none of this one.`];
}
