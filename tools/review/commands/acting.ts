import type { Surroundings } from '../../lib/places/user-folders.ts';
import { identifyActor } from '../actor.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import type { Acting } from '../store/write.ts';

/** The caller, at work on the review that the command line names or implies. */
export async function actingOn(
  surroundings: Surroundings,
  id: string | undefined,
  as: string | undefined,
): Promise<Acting> {
  const home = findReviewHome(surroundings);
  return { home, actor: await identifyActor(home, as), folder: locateReview(home, id) };
}
