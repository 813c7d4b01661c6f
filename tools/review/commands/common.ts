// What the verbs share: the actor's flag, their exit codes, and how a review is printed.
import type { Io } from '../../lib/cli/io.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import type { Review } from '../model/review.ts';
import { reviewText } from '../report/text.ts';
import { type ReviewView, viewOf } from '../report/view.ts';

export const AS_OPTION = {
  as: {
    type: 'string',
    value: 'NAME',
    help: 'Who acts; else HANDOFF_AGENT_ID, the calling harness session, or the git user',
  },
} as const;

/** Not refused, so that a script can give every verb the same flags. */
export const NEEDLESS_AS_OPTION = {
  as: { ...AS_OPTION.as, help: 'Only draws a warning: this verb records no actor' },
} as const;

export function warnOfNeedlessActor(io: Io, { as }: { readonly as?: string }): void {
  if (as !== undefined) io.warn('--as changes nothing here: this verb does the same for everyone.');
}

export const JUDGED_ROUND_OPTION = {
  round: {
    type: 'integer',
    value: 'N',
    min: 1,
    help: 'The round that you looked at; refused if the review has moved on',
  },
} as const;

export const READING_EXIT_CODES = {
  0: 'Done',
  1: 'A read or write failed',
  2: 'Bad arguments or input',
  4: 'No such review',
  5: 'The ledger is corrupt',
} as const;

export const ACTING_EXIT_CODES = {
  ...READING_EXIT_CODES,
  3: 'Not authorized',
  4: 'No such review, wrong state, or nothing to do',
} as const;

export interface ShownReview<Extra = object> extends Outcome {
  readonly text: string;
  readonly json: ReviewView & Extra;
}

export function showReview<Extra extends object>(review: Review, extra?: Extra): ShownReview<Extra> {
  const view = viewOf(review);
  return { text: reviewText(view), json: Object.assign(view, extra) };
}
