import { defineVerb } from '../../lib/cli/verb.ts';
import { readUserJson } from '../../lib/files/user-file.ts';
import { escapeRawBreaks } from '../../lib/json/raw-breaks.ts';
import { findingFromIssue, readFindings } from '../reviewer/finding-input.ts';
import { failReview, reviewToJudge } from '../reviewer/verdict.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, JUDGED_ROUND_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--findings FILE|-] [--issue TEXT]... [--reopen FINDING]...',
  description: [
    'Fails the round, and returns the review to its developer. The file is a JSON list of at most 10',
    '{severity: blocker|major|minor|nit, expected, actual, file?, line?, endLine?, criterion?, fix?, evidence?}.',
    'If one finding is invalid, none is stored.',
  ].join('\n'),
  positionals: ['[ID]'],
  options: {
    findings: { type: 'string', value: 'FILE|-', help: 'The findings; "-" is stdin' },
    issue: { type: 'string', value: 'TEXT', multiple: true, help: 'A major finding with no file; repeatable' },
    reopen: {
      type: 'string',
      value: 'FINDING',
      multiple: true,
      help: 'An earlier finding that is still not fixed; repeatable',
    },
    notes: { type: 'string', value: 'TEXT', help: 'What you examined, and concluded' },
    ...JUDGED_ROUND_OPTION,
    ...AS_OPTION,
  },
  examples: [
    'handoff review fail --findings findings.json',
    'handoff review fail --reopen F-1a2b3c4d --issue "No test covers the timeout"',
  ],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings, io }) {
    const acting = await actingOn(surroundings, id, options.as);
    const { current } = reviewToJudge(acting, 'fail');
    const round = options.round ?? current.round;
    const file = options.findings;
    const reading = { code: 'invalid_input', namedIn: { surroundings, io }, asJson: escapeRawBreaks } as const;
    const listed = file === undefined ? [] : readFindings(readUserJson(file, reading), 'The findings');
    const findings = [...listed, ...options.issue.map(findingFromIssue)];
    const { review, nudge } = failReview(acting, {
      round,
      notes: options.notes ?? '',
      findings,
      reopen: options.reopen,
    });
    if (nudge) io.warn(nudge);
    return showReview(review, { nudge });
  },
});
