import { defineVerb } from '../../lib/cli/verb.ts';
import { reviewText } from '../report/text.ts';
import { viewOf } from '../report/view.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description:
    "Shows a review, and whether its verdict has gone stale. Without an ID: this repository's active review, else its latest.",
  positionals: ['[ID]'],
  options: NEEDLESS_AS_OPTION,
  examples: ['handoff review status', 'handoff review status R-1a2b --json'],
  exitCodes: READING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const home = findReviewHome(surroundings);
    const stored = readReview(locateReview(home, id, io.warn));
    const view = viewOf(stored.review);
    // Agents poll this while they wait for a verdict, and until there is one, none of the git code is needed.
    const stale = view.verdict ? (await import('../worktree/staleness.ts')).isStale(home, stored) : false;
    return {
      text: reviewText(view, stale),
      json: { ...view, stale, verdict: view.verdict && { ...view.verdict, stale } },
    };
  },
});
