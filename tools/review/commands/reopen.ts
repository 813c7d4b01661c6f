import { defineVerb } from '../../lib/cli/verb.ts';
import { reopenReview } from '../developer/steps.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: 'Takes a closed review up again, where it was.',
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review reopen', 'handoff review reopen R-1a2b3c4d'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    return showReview(reopenReview(await actingOn(surroundings, id, options.as)).review);
  },
});
