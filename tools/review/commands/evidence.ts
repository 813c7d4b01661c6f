import { defineVerb } from '../../lib/cli/verb.ts';
import { evidenceText } from '../report/text.ts';
import { evidenceOf } from '../report/view.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: "Shows the open findings, the notes, and this round's checks with the output of those that failed.",
  positionals: ['[ID]'],
  options: NEEDLESS_AS_OPTION,
  examples: ['handoff review evidence --json'],
  exitCodes: READING_EXIT_CODES,
  run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const evidence = evidenceOf(readReview(locateReview(findReviewHome(surroundings), id)).review);
    return { text: evidenceText(evidence), json: evidence };
  },
});
