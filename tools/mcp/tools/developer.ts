import { KitError } from '../../lib/errors/errors.ts';
import { asObject, asObjects, asString } from '../../lib/json/json.ts';
import { commandLine } from '../../lib/text/wording.ts';
import { ABOUT_REVIEWS, OF_A_REVIEW, REVIEW_ID, servedReview } from './reviews.ts';
import type { CheckedCall, Field, Plan, Tool } from './tool.ts';

/** The user's config, or the review's stored terms, may ask for an automatic reviewer and for a model's summary. */
const START_NO_AGENT = { 'no-run': true, 'no-summary': true };

const RESOLVE: Field = {
  type: 'array',
  description: 'An answer for every open finding',
  items: {
    type: 'object',
    properties: {
      finding: { type: 'string', description: 'Its id, such as F-1a2b3c4d' },
      note: { type: 'string', description: 'What you changed' },
    },
    required: ['finding'],
    additionalProperties: false,
  },
};

export const DEVELOPER_TOOLS: readonly Tool[] = [
  {
    ...ABOUT_REVIEWS,
    name: 'review_start',
    title: 'Ask for a review',
    description:
      'For the developer. Snapshots the working tree and opens round 1 of an independent review, or gives the review that is active. It starts no reviewer: tell the user that another agent can take the round, and look at review_status later.',
    verb: 'start',
    fields: { focus: { type: 'string', description: 'What the reviewer should look at most' } },
    options: {
      goal: 'What the change is for',
      criterion: true,
      base: true,
      files: 'Globs of what this work touches, to find collisions with other reviews',
      from: 'The id of the session that made the change, so that the reviewer sees which checks it ran',
      new: true,
    },
    plan: ({ input }) => ({ positionals: [asString(input.focus) ?? ''], options: START_NO_AGENT }),
  },
  {
    ...OF_A_REVIEW,
    name: 'review_feedback',
    title: "Get the reviewer's report",
    description:
      "For the developer, once a round has its verdict. Gives the reviewer's report and the open findings. Check each against the code, and take one that you dispute to the user.",
    verb: 'feedback',
    options: {},
    finish({ text, json }) {
      const tool = asObject(json).status === 'needs_revision' ? 'review_revision with "resolve"' : 'review_complete';
      return `${text}\n[For the command above, call ${tool}.]`;
    },
  },
  {
    ...OF_A_REVIEW,
    name: 'review_revision',
    title: 'Send a revision',
    description:
      'For the developer, after fixing the findings. Opens the next round with the changes since the last. A review that has checks cannot be revised here, since no tool runs them: the answer is then the command to run.',
    verb: 'revision',
    fields: { id: REVIEW_ID, resolve: RESOLVE },
    options: { 'other-branch': true },
    plan: planRevision,
  },
  {
    ...OF_A_REVIEW,
    name: 'review_complete',
    title: 'End a review',
    description:
      'For the developer. Ends a review that has passed. Since the pass, only documentation may have changed.',
    verb: 'complete',
    options: {},
  },
];

/**
 * A review with checks is refused. This server runs none, so the round could never pass, and another opens only after a
 * further change.
 */
function planRevision(call: CheckedCall): Plan {
  const { id, checkCommands } = servedReview(call);
  const resolve = asObjects(call.input.resolve).map(({ finding, note }) => `${finding}=${note ?? ''}`);
  if (checkCommands.length === 0) return { positionals: [id], options: { resolve, ...START_NO_AGENT } };
  const words = [ABOUT_REVIEWS.program.name, 'revision', id, ...resolve.flatMap((answer) => ['--resolve', answer])];
  if (call.input.otherBranch) words.push('--other-branch');
  throw new KitError(
    'denied',
    `No round was opened. Review ${id} runs checks in every round, and this server runs none, since it is outside your sandbox. Run this in your shell, or give it to the user:`,
    { command: commandLine(words, call.surroundings.platform) },
  );
}
