import { defineVerb } from '../../lib/cli/verb.ts';
import { completeReview } from '../developer/steps.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: 'Ends a review that has passed. Since the pass, only documentation may have changed.',
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review complete', 'handoff review complete R-1a2b3c4d'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    return showReview(completeReview(await actingOn(surroundings, id, options.as)).review);
  },
});
