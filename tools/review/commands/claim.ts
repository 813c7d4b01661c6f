import { defineVerb } from '../../lib/cli/verb.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { assignmentText } from '../report/messages.ts';
import { findingView } from '../report/view.ts';
import { claimReview, DEFAULT_CLAIM_MINUTES } from '../reviewer/claim.ts';
import { actingOn } from './acting.ts';
import { ACTING_EXIT_CODES, AS_OPTION, showReview } from './common.ts';

export const verb = defineVerb({
  usage: '[ID] [--minutes N]',
  description: [
    'Takes a round for review. It checks the snapshot out in a separate folder, and prints the brief, the notes, the',
    'earlier findings and any collisions with other reviews. Claiming again renews the claim.',
  ].join('\n'),
  positionals: ['[ID]'],
  options: {
    minutes: {
      type: 'integer',
      value: 'N',
      min: 1,
      max: 10_080,
      help: `When the claim expires (${DEFAULT_CLAIM_MINUTES})`,
    },
    ...AS_OPTION,
  },
  examples: ['handoff review claim --as reviewer'],
  exitCodes: ACTING_EXIT_CODES,
  async run({ positionals: [id], options, surroundings }) {
    const acting = await actingOn(surroundings, id, options.as);
    const { review, checkout, assignment } = claimReview(acting, { minutes: options.minutes });
    const command = (name: string): string =>
      commandLine([
        'handoff',
        'review',
        name,
        review.id,
        '--round',
        String(review.current.round),
        '--as',
        acting.actor,
      ]);
    const verified = review.criteria.map((criterion) => ` --verified "${criterion.id}=EVIDENCE"`).join('');
    const closing = [
      '## Your claim',
      `The snapshot is checked out in ${checkout}, where "git diff HEAD" shows the whole change.`,
      ...(assignment.parts > 1
        ? [`The brief above is part 1 of ${assignment.parts}. Read the others before you judge.`]
        : []),
      `Before ${review.claim?.expiresAt}, end with one of:`,
      `    ${command('pass')} --notes TEXT${verified}`,
      `    ${command('fail')} --findings FILE`,
    ];
    const priorFindings = assignment.priorFindings.map(findingView);
    const { json } = showReview(review, { checkout, ...assignment, priorFindings });
    return { json, text: [assignmentText(acting.home, assignment), ...closing].join('\n') };
  },
});
