import { defineVerb } from '../../lib/cli/verb.ts';
import { waiveFinding } from '../reviewer/verdict.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] FINDING --note TEXT',
  description: 'Lets a minor finding or a nit go unfixed. The developer cannot.',
  positionals: ['FINDING', '[FINDING]'],
  options: { note: { type: 'string', value: 'TEXT', required: true, help: 'Why it may stay' }, ...AS_OPTION },
  examples: ['handoff review waive F-1a2b3c4d --note "Matches the rest of this file"'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals, options, surroundings }) {
    const [finding = '', id] = [...positionals].reverse();
    return showReview(waiveFinding(await actingOn(surroundings, id, options.as), finding, options.note).review);
  },
});
