import { requireReviewersTurn, requireRound } from '../model/guards.ts';
import type { Review } from '../model/review.ts';
import {
  decideFail,
  decidePass,
  decideWaive,
  type FailRequest,
  FINDINGS_BEFORE_NUDGE,
  type PassRequest,
} from '../model/reviewer-rules.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { snapshotsOf } from '../store/snapshots.ts';
import { type Acting, actNow, commit } from '../store/write.ts';
import { placeFindings } from './finding-input.ts';

/** The round that the reviewer looked at. If the review has moved on since, the verdict is refused. */
interface Judged {
  readonly round: number;
}

/** The review, if this actor may give a verdict now. Asked first, so that a refusal does not blame the input. */
export function reviewToJudge({ folder, actor }: Acting, verb: 'pass' | 'fail'): Review {
  const { review } = readReview(folder);
  requireReviewersTurn(review, verb, actNow(actor));
  return review;
}

export function passReview(acting: Acting, request: PassRequest & Judged): StoredReview {
  return commit(acting, (review, act) => {
    requireRound(review, request.round);
    return decidePass(review, request, act);
  });
}

export function failReview(
  acting: Acting,
  request: FailRequest & Judged,
): StoredReview & { readonly nudge: string | undefined } {
  const { home, folder } = acting;
  const stored = commit(acting, (review, act) => {
    requireRound(review, request.round);
    const findings = placeFindings(() => snapshotsOf(home, { folder, review }), review, request.findings);
    return decideFail(review, { ...request, findings }, act);
  });
  const { length } = request.findings;
  const nudge = `${length} findings are a lot for one round. More than ${FINDINGS_BEFORE_NUDGE} often share a cause, or mean that the change should be split.`;
  return { ...stored, nudge: length > FINDINGS_BEFORE_NUDGE ? nudge : undefined };
}

export function waiveFinding(acting: Acting, finding: string, note: string): StoredReview {
  return commit(acting, (review, act) => decideWaive(review, finding, note, act));
}
