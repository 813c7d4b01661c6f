import { defineVerb } from '../../lib/cli/verb.ts';
import { allow, needsAllowance, whatItRuns } from '../store/allowance.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: 'ID',
  description: [
    'Lets the checks and the automatic reviewer of a review that began on another machine run on this one.',
    'Until then "revision" and "run" show them and refuse. A claim and a verdict run nothing, and need no such say.',
  ].join('\n'),
  positionals: ['ID'],
  options: NEEDLESS_AS_OPTION,
  examples: ['handoff review allow R-1a2b3c4d'],
  exitCodes: { ...READING_EXIT_CODES, 4: 'No such review, or its commands hold a secret that is not here' },
  run({ positionals: [reference], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const home = findReviewHome(surroundings);
    const { review } = readReview(locateReview(home, reference));
    const { id } = review;
    if (!needsAllowance(review)) {
      return { text: `Review ${id} runs nothing that someone else chose.`, json: { id, allowed: [] } };
    }
    allow(home, review);
    const allowed = whatItRuns(review);
    return { text: [`Review ${id} may now run here:`, ...allowed].join('\n  '), json: { id, allowed } };
  },
});
