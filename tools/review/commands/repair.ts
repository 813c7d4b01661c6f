import { defineVerb } from '../../lib/cli/verb.ts';
import { repairReview } from '../repair/repair.ts';
import { repairText } from '../report/repair.ts';
import { actingOn } from './acting.ts';
import { AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: `Takes a damaged review back to the last state that its intact events prove. It says for good what it has
lost, and keeps the damaged files. A review that cannot go on is closed, or set aside if its start is lost.`,
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review repair R-1a2b3c4d'],
  exitCodes: {
    0: 'Repaired, set aside, or not damaged',
    1: 'A read or write failed',
    2: 'Bad arguments',
    4: 'No such review',
  },
  async run({ positionals: [id], options, surroundings }) {
    const result = repairReview(await actingOn(surroundings, id, options.as));
    if (result.outcome === 'set-aside') return { text: repairText(result), json: result };
    const { text, json } = showReview(result.review);
    return { text: `${repairText(result)}\n\n${text}`, json: { ...result, review: json } };
  },
});
