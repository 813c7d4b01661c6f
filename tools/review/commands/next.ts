import { defineVerb } from '../../lib/cli/verb.ts';
import { identifyActor } from '../actor.ts';
import { nextReview } from '../reviewer/claim.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[--all]',
  description: 'Offers the review that has awaited QA longest, among those that you may take. It claims nothing.',
  options: { all: { type: 'boolean', help: 'Look in every repository, as is done outside one' }, ...AS_OPTION },
  examples: ['handoff review next --as reviewer'],
  exitCodes: { ...ACTING_EXIT_CODES, 4: 'There is none' },
  async run({ options, surroundings, io }) {
    const home = findReviewHome(surroundings);
    return showReview(nextReview(home, await identifyActor(home, options.as), options.all, io.warn).review);
  },
});
