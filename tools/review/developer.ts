// What the developer does with a review that exists. Each function returns the review as it then stands.
import { feedbackMessage } from './messages.ts';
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
} from './model/developer-rules.ts';
import type { NoteScope } from './model/events.ts';
import { requireRound, requireStatus } from './model/guards.ts';
import { tryReadAccount } from './round/account.ts';
import { prepareSubmission } from './round/submission.ts';
import { unreviewedFiles } from './staleness.ts';
import { readReview, type StoredReview } from './store/read.ts';
import { type Acting, actNow, commit } from './store/write.ts';

/** The reviewer's report as a message for the implementer. Asking again gives it again, and records nothing more. */
export function sendFeedback(acting: Acting): StoredReview & { readonly message: string } {
  const stored = commit(acting, decideFeedback);
  return { ...stored, message: feedbackMessage(acting.home, stored.review, 'agent') };
}

/** Opens the next round. It does not run an automatic reviewer: `reviewRound` does. */
export async function sendRevision(
  acting: Acting,
  request: RevisionRequest & { readonly skipsSummary?: boolean },
): Promise<StoredReview & { readonly warnings: readonly string[] }> {
  const { home, folder, actor } = acting;
  const { review } = readReview(folder);
  const resolutions = checkRevision(review, request, actNow(actor));
  const account = await tryReadAccount(home, review.handoff ?? review.developerSession?.id);
  const { submission, warnings } = await prepareSubmission(home, {
    folder,
    terms: review,
    account,
    skipsSummary: request.skipsSummary,
    revision: { of: review, resolutions, forced: isAtRoundLimit(review) },
    requireChanges: (tree) => requireNewChanges(review, tree),
  });
  return { ...commit(acting, (latest, act) => decideRevision(latest, submission, act)), warnings };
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
  return commit(acting, decideReopen);
}
