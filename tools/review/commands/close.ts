import { defineVerb } from '../../lib/cli/verb.ts';
import { unlessCorrupt } from '../../lib/seal/seal.ts';
import { closeReview } from '../developer/steps.ts';
import { isActive } from '../model/review.ts';
import { repairReview } from '../repair/repair.ts';
import { repairText } from '../report/repair.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description:
    'Sets a review aside, and stops a loop that is running it. Nothing is deleted. A damaged ledger is repaired first.',
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review close', 'handoff review close R-1a2b3c4d'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings, io }) {
    const acting = await actingOn(surroundings, id, options.as);
    const closed = unlessCorrupt(() => closeReview(acting));
    if (closed) return showReview(closed.review);
    const repaired = repairReview(acting);
    if (repaired.outcome === 'set-aside') return { text: repairText(repaired), json: { ...repaired, link: 'closed' } };
    io.inform(repairText(repaired));
    return showReview(isActive(repaired.review) ? closeReview(acting).review : repaired.review);
  },
});
