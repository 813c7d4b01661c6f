import { defineVerb } from '../../lib/cli/verb.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { count } from '../../lib/text/wording.ts';
import { roundsOf } from '../model/review.ts';
import { findReviewHome } from '../store/checkouts.ts';
import { locateReview } from '../store/locate.ts';
import { readReview } from '../store/read.ts';
import { NEEDLESS_AS_OPTION, READING_EXIT_CODES, warnOfNeedlessActor } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--round N]',
  description: "Prints a round's brief as its reviewer got it.",
  positionals: ['[ID]'],
  options: {
    round: { type: 'integer', value: 'N', min: 1, help: 'Which round; else the current one' },
    ...NEEDLESS_AS_OPTION,
  },
  examples: ['handoff review brief --round 1'],
  exitCodes: { ...READING_EXIT_CODES, 4: 'No such review or round' },
  run({ positionals: [id], options, surroundings, io }) {
    warnOfNeedlessActor(io, options);
    const { review } = readReview(locateReview(findReviewHome(surroundings), id));
    const { round = review.current.round } = options;
    const brief = roundsOf(review)[round - 1]?.brief;
    if (brief === undefined) {
      throw new KitError('not_found', `Review ${review.id} has only ${count(review.current.round, 'round')}.`);
    }
    return { text: brief, json: { id: review.id, round, brief } };
  },
});
