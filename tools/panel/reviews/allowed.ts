import { faultOf } from '../../lib/errors/best-effort.ts';
import { decideClose, decideComplete, decideFeedback, decideReopen } from '../../review/model/developer-rules.ts';
import { requireStatus } from '../../review/model/guards.ts';
import type { Review } from '../../review/model/review.ts';
import { decideWaive } from '../../review/model/reviewer-rules.ts';

export type AllowedActions = Readonly<
  Record<'feedback' | 'revision' | 'verdict' | 'run' | 'complete' | 'close' | 'reopen', boolean>
>;

/** Asks the review's own rules, which are pure, so that the buttons cannot disagree with the verbs. */
export function allowedActions(review: Review): AllowedActions {
  const hasVerdictToAnswer = permits(() => decideFeedback(review));
  return {
    feedback: hasVerdictToAnswer,
    revision: hasVerdictToAnswer,
    verdict: permits(() => requireStatus(review, 'claim', 'awaiting_qa')),
    run: awaitsReviewer(review),
    complete: permits(() => decideComplete(review, review.current.tree, [])),
    close: permits(() => decideClose(review)),
    reopen: permits(() => decideReopen(review)),
  };
}

/** The findings that somebody other than an author could waive now. */
export function waivableFindings(review: Review): string[] {
  const nobody = { actor: '', at: review.updatedAt };
  return review.findings.map(({ id }) => id).filter((id) => permits(() => decideWaive(review, id, 'A reason', nobody)));
}

export function awaitsReviewer({ reviewer, status, closed }: Review): boolean {
  return reviewer !== undefined && status === 'awaiting_qa' && !closed;
}

function permits(rule: () => unknown): boolean {
  return faultOf(rule) === undefined;
}
