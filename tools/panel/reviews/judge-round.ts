import type { Home } from '../../lib/handoff-root.ts';
import { reviewRound } from '../../review/auto/review-round.ts';
import { locateReview } from '../../review/store/locate.ts';
import type { Reference } from '../http/requests.ts';

/**
 * One round and no more, where "handoff review run" would go on to whatever comes next. A reviewer that gives no
 * verdict is no error here: the ledger records why.
 */
export async function judgeRound(home: Home, { id }: Reference): Promise<Reference> {
  return { id: (await reviewRound(home, locateReview(home, id))).review.id };
}
