import { wrongState } from '../../review/model/guards.ts';
import { foldersInScope, listAll, locateReview } from '../../review/store/locate.ts';
import { type ReviewSummary, readReview } from '../../review/store/read.ts';
import { Failure } from '../failure.ts';
import type { Panel } from '../panel.ts';
import type { Reference, Scope } from '../requests.ts';
import { runTask } from '../tasks/run-task.ts';
import type { OpenedRound, RevisionInput, StartInput } from './actions.ts';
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
  return { reviews: reviews.map(({ summary }) => summary), warnings: unreadable.map(({ message }) => message) };
}

export async function showReview(panel: Panel, reference: Reference, abandoned: AbortSignal): Promise<ShownReview> {
  const detail = await runTask(panel.surroundings, 'describeReview', reference, abandoned);
  return { ...detail, run: (detail.allowed.run && panel.reviewers.of(detail.review.id)) || null };
}

export async function beginReview(panel: Panel, input: StartInput): Promise<OpenedRound & { reused: boolean }> {
  return handToReviewer(panel, await runTask(panel.surroundings, 'startReview', input));
}

export async function reviseReview(panel: Panel, input: RevisionInput): Promise<OpenedRound> {
  return handToReviewer(panel, await runTask(panel.surroundings, 'sendRevision', input));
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

function handToReviewer<Opened extends OpenedRound>(panel: Panel, opened: Opened): Opened {
  if (opened.awaitsReviewer) void panel.reviewers.run(panel.surroundings, opened.id);
  return opened;
}
