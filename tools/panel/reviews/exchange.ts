import { readRecords } from '../../lib/ledger/sealed-ledger.ts';
import type { Act, ReviewEvent } from '../../review/model/events.ts';
import { applyEvent, begin } from '../../review/model/fold.ts';
import type { Review } from '../../review/model/review.ts';
import { ledgerIn, type StoredReview } from '../../review/store/read.ts';

/** One thing that was said or done about a finding. */
export interface Step extends Act {
  readonly finding: string;
  readonly kind: 'raised' | 'answered' | 'reopened' | 'verified' | 'waived';
  readonly round: number;
  readonly text?: string;
}

/** Every step of every finding, oldest first. They come from the ledger, since a finding keeps only its last answer. */
export function exchangeOf({ folder, end }: StoredReview): Step[] {
  const steps: Step[] = [];
  let review: Review | undefined;
  for (const event of readRecords<ReviewEvent>(ledgerIn(folder), end)) {
    if (event.type === 'started') review ??= begin(event);
    if (!review) continue;
    const deeds = deedsOf(event, review);
    review = applyEvent(review, event);
    const { round } = review.current;
    steps.push(...deeds.map((deed) => ({ ...deed, round, actor: event.actor, at: event.at })));
  }
  return steps;
}

function deedsOf(event: ReviewEvent, before: Review): Pick<Step, 'finding' | 'kind' | 'text'>[] {
  switch (event.type) {
    case 'failed':
      return [
        ...event.findings.map(({ id }) => ({ finding: id, kind: 'raised' }) as const),
        ...event.reopened.map((finding) => ({ finding, kind: 'reopened', text: event.notes }) as const),
      ];
    case 'revised':
      return event.submission.resolutions.map(({ finding, note }) => ({ finding, kind: 'answered', text: note }));
    case 'passed':
      return before.findings.flatMap(({ id, status }) =>
        status === 'addressed' ? { finding: id, kind: 'verified' } : [],
      );
    case 'waived':
      return [{ finding: event.finding, kind: 'waived', text: event.note }];
    default:
      return [];
  }
}
