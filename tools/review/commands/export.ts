import { defineVerb } from '../../lib/cli/verb.ts';
import { reviewMarkdown } from '../report/markdown.ts';
import { viewOf } from '../report/view.ts';
import { isStale } from '../staleness.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID]',
  description: 'Prints the review as Markdown, for a pull request.',
  positionals: ['[ID]'],
  options: NEEDLESS_AS_OPTION,
  examples: ['handoff review export > review.md'],
  exitCodes: READING_EXIT_CODES,
  run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const home = findReviewHome(surroundings);
    const stored = readReview(locateReview(home, id));
    const markdown = reviewMarkdown(viewOf(stored.review), isStale(home, stored));
    return { text: markdown, json: { id: stored.review.id, markdown } };
  },
});
