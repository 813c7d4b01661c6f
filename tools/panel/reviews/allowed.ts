import { KitError } from '../../lib/errors/errors.ts';
import { decideClose, decideComplete, decideFeedback, decideReopen } from '../../review/model/developer-rules.ts';
import type { Review } from '../../review/model/review.ts';

export type AllowedActions = Readonly<
  Record<'feedback' | 'revision' | 'run' | 'complete' | 'close' | 'reopen', boolean>
>;

/** Asks the review's own rules, which are pure, so that the buttons cannot disagree with the verbs. */
export function allowedActions(review: Review): AllowedActions {
  const hasVerdictToAnswer = permits(() => decideFeedback(review));
  return {
    feedback: hasVerdictToAnswer,
    revision: hasVerdictToAnswer,
    run: awaitsReviewer(review),
    complete: permits(() => decideComplete(review, review.current.tree, [])),
    close: permits(() => decideClose(review)),
    reopen: permits(() => decideReopen(review)),
  };
}

export function awaitsReviewer({ reviewer, status, closed }: Review): boolean {
  return reviewer !== undefined && status === 'awaiting_qa' && !closed;
}

function permits(rule: () => unknown): boolean {
  try {
    rule();
    return true;
  } catch (error) {
    if (error instanceof KitError) return false;
    throw error;
  }
}
