// An intact event may have lost its meaning: a pass that follows a lost revision would seem to judge the round before.
import type { ReviewEvent } from '../model/events.ts';
import { applyEvent, begin } from '../model/fold.ts';
import type { Review } from '../model/review.ts';

/** For a whole round to be lost unnoticed, both its verdict and the revision after it must be lost. */
const EVENTS_THAT_HIDE_A_ROUND = 2;

export type NumberedEvent = ReviewEvent & { readonly seq: number };

/**
 * The intact events up to the first that depends on a lost one, and all notes of earlier repairs. There are none if the
 * `started` event is lost.
 * `lastRound` is the head's.
 */
export function eventsThatStand(intact: readonly NumberedEvent[], lastRound: number | undefined): NumberedEvent[] {
  const [first] = intact;
  if (first?.type !== 'started') return [];
  let review = begin(first);
  let [lostInRound, previous] = [0, first.seq];
  for (const [index, event] of intact.entries()) {
    if (index === 0) continue;
    lostInRound += event.seq - previous - 1;
    const isRoundSure =
      lostInRound < EVENTS_THAT_HIDE_A_ROUND || latestRoundAt(intact, index, lastRound) === review.current.round;
    if (!isRoundSure || !follows(review, event)) {
      return intact.filter(({ type }, position) => position < index || type === 'repaired');
    }
    review = applyEvent(review, event);
    previous = event.seq;
    if (event.type === 'revised') lostInRound = 0;
  }
  return [...intact];
}

/** The last round that this event can belong to, as the next revision or else the head tells. */
function latestRoundAt(intact: readonly NumberedEvent[], index: number, lastRound?: number): number | undefined {
  const next = intact.slice(index).find((event) => event.type === 'revised');
  return next ? next.submission.round - 1 : lastRound;
}

function follows({ status, current, findings }: Review, event: ReviewEvent): boolean {
  switch (event.type) {
    case 'revised':
      return current.verdict !== undefined && event.submission.round === current.round + 1;
    case 'claimed':
    case 'passed':
    case 'failed':
      return status === 'awaiting_qa';
    case 'feedback_sent':
      return current.verdict !== undefined;
    case 'waived':
      return findings.some(({ id }) => id === event.finding);
    case 'completed':
      return status === 'awaiting_documentation';
    default:
      return true;
  }
}
