import { isAtRoundLimit } from '../../review/model/developer-rules.ts';
import type { Review } from '../../review/model/review.ts';

/** What the user can type next, for a review on which nothing is running. */
export function nextStep(review: Review): string {
  const revision = `/handoff-review revision${isAtRoundLimit(review) ? ' --force' : ''}`;
  if (review.closed) return '/handoff-review reopen takes it up again.';
  switch (review.status) {
    case 'awaiting_qa':
      return '/handoff-review runs this round.';
    case 'needs_revision':
      return review.feedbackSent
        ? `${revision} sends the new changes to the reviewer.`
        : '/handoff-review feedback gives the findings to the implementer.';
    case 'awaiting_documentation':
      return `/handoff-review close ends it; after further changes, ${revision} has them reviewed.`;
    case 'completed':
      return '/handoff-review starts another.';
  }
}
