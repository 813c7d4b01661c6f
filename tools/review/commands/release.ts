import { defineVerb } from '../../lib/cli/verb.ts';
import { releaseClaim } from '../reviewer/claim.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--force]',
  description: 'Gives up a claim, so that another reviewer can take the round.',
  positionals: ['[ID]'],
  options: { force: { type: 'boolean', help: "Release someone else's claim" }, ...AS_OPTION },
  examples: ['handoff review release --as reviewer'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    return showReview(releaseClaim(await actingOn(surroundings, id, options.as), options.force).review);
  },
});
