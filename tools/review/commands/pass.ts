import { defineVerb } from '../../lib/cli/verb.ts';
import { splitEvidence } from '../model/criteria.ts';
import { passReview, reviewToJudge } from '../reviewer/verdict.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, JUDGED_ROUND_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: "[ID] --notes TEXT --verified 'CRITERION=EVIDENCE'...",
  description:
    'Passes the round, and marks every addressed finding verified. It needs evidence for each criterion, and no failing check.',
  positionals: ['[ID]'],
  options: {
    notes: { type: 'string', value: 'TEXT', help: 'What you examined, and concluded; needed where there are criteria' },
    verified: {
      type: 'string',
      value: 'CRITERION=EVIDENCE',
      multiple: true,
      help: 'By id or exact text, with 1 to 500 characters of evidence',
    },
    ...JUDGED_ROUND_OPTION,
    ...AS_OPTION,
  },
  examples: [
    `handoff review pass --notes "Read the diff and its tests" --verified 'AC1=retry.test.ts:40 asserts three calls'`,
  ],
  exitCodes: {
    ...ACTING_EXIT_CODES,
    2: 'Bad arguments, or a criterion without evidence',
    4: 'No such review, wrong state, or a failing check',
  },
  async run({ positionals: [id], options, surroundings }) {
    const acting = await actingOn(surroundings, id, options.as);
    const { criteria, current } = reviewToJudge(acting, 'pass');
    const verified = options.verified.map((written) => splitEvidence(criteria, written));
    return showReview(
      passReview(acting, { round: options.round ?? current.round, notes: options.notes ?? '', verified }).review,
    );
  },
});
