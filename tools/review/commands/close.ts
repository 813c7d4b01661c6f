import { defineVerb } from '../../lib/cli/verb.ts';
import { closeReview } from '../developer.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: 'Sets a review aside, and stops a loop that is running it. Nothing is deleted.',
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review close', 'handoff review close R-1a2b3c4d'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    return showReview(closeReview(await actingOn(surroundings, id, options.as)).review);
  },
});
