import { defineVerb } from '../../lib/cli/verb.ts';
import { sendFeedback } from '../developer/steps.ts';
import { openFindings } from '../model/review.ts';
import { findingView } from '../report/view.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: "Gives the implementer the reviewer's report and the open findings.",
  positionals: ['[ID]'],
  options: AS_OPTION,
  examples: ['handoff review feedback'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    const { review, message } = sendFeedback(await actingOn(surroundings, id, options.as));
    return {
      ...showReview(review, { message, revisionFindings: openFindings(review).map(findingView) }),
      text: message,
    };
  },
});
