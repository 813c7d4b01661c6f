import { wrongState } from '../../review/model/guards.ts';
import { foldersInScope, listAll, locateReview } from '../../review/store/locate.ts';
import { type ReviewSummary, readReview } from '../../review/store/read.ts';
import { Failure } from '../http/failure.ts';
import type { Reference, Scope } from '../http/requests.ts';
import type { Panel } from '../panel.ts';
import { runPageVerb } from '../run-page-verb.ts';
import { awaitsReviewer } from './allowed.ts';
import type { ReviewDetail } from './detail.ts';
import type { ReviewerRun } from './reviewer-runs.ts';

export interface ReviewListing {
  readonly reviews: readonly ReviewSummary[];
  readonly warnings: readonly string[];
}

export interface ShownReview extends ReviewDetail {
  readonly run: ReviewerRun | null;
}

export function listReviews(panel: Panel, { scope }: Scope): ReviewListing {
  const { reviews, unreadable } = listAll(foldersInScope(panel.home(), scope === 'all'));
  return { reviews: reviews.map(({ summary }) => summary), warnings: unreadable.map(({ fault }) => fault.message) };
}

export async function showReview(panel: Panel, reference: Reference, abandoned: AbortSignal): Promise<ShownReview> {
  const detail = await runPageVerb(panel.surroundings, 'describe-review', reference, abandoned);
  return { ...detail, run: (detail.allowed.run && panel.reviewers.of(detail.review.id)) || null };
}

export function retryReviewer(panel: Panel, reference: Reference): Reference {
  const { review } = readReview(locateReview(panel.home(), reference.id));
  const { id } = review;
  if (!awaitsReviewer(review)) throw wrongState(review, 'run');
  if (panel.reviewers.of(id)?.state === 'running') {
    throw new Failure('ALREADY_RUNNING', `The reviewer of ${id} is still at work.`);
  }
  void panel.reviewers.run(panel.surroundings, id);
  return { id };
}
