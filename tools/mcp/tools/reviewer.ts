import { KitError } from '../../lib/errors/errors.ts';
import { asArray, asObject, asObjects } from '../../lib/json/json.ts';
import { MAX_FINDINGS, SEVERITIES } from '../../review/model/findings.ts';
import { nextPartHint } from './next-part.ts';
import { ABOUT_REVIEWS, OF_A_REVIEW, planWithinRepository, REVIEW_ID, servedReview } from './reviews.ts';
import type { Field, Tool } from './tool.ts';

const AS =
  "Your name, the same in every call. Only needed where the change's developer was another session of your own client. Never use it to judge your own work";

const text = (description: string): Field => ({ type: 'string', description });

const VERIFIED: Field = {
  type: 'array',
  description: 'An entry for each criterion of the review',
  items: {
    type: 'object',
    properties: { criterion: text('Its id, such as AC1'), evidence: text('What shows that it holds, with file:line') },
    required: ['criterion', 'evidence'],
    additionalProperties: false,
  },
};

/** The verb checks them against `schemas/review-findings.schema.json`, whose references not every client can follow. */
const FINDINGS: Field = {
  type: 'array',
  description: 'New findings. If one is invalid, none is stored',
  maxItems: MAX_FINDINGS,
  items: {
    type: 'object',
    properties: {
      severity: { type: 'string', enum: SEVERITIES },
      expected: text('What should happen'),
      actual: text('What happens instead'),
      file: text("In the snapshot, from the repository's top"),
      line: { type: 'integer', minimum: 1 },
      endLine: { type: 'integer', minimum: 1 },
      criterion: text('The id of the criterion that it breaks'),
      fix: text('What would mend it'),
      evidence: text('How you know'),
    },
    required: ['severity', 'expected', 'actual'],
    additionalProperties: false,
  },
};

export const REVIEWER_TOOLS: readonly Tool[] = [
  {
    ...ABOUT_REVIEWS,
    name: 'review_next',
    title: 'Find a review to take',
    description:
      'For a reviewer. Offers the review of this repository that has waited longest, among those that you did not write. It claims nothing.',
    verb: 'next',
    options: { as: AS },
    plan: planWithinRepository,
  },
  {
    ...OF_A_REVIEW,
    name: 'review_claim',
    title: 'Take a round',
    description:
      'For a reviewer. Takes the round, and gives its brief with the diff, the earlier findings, and a folder that holds a copy of the snapshot. Read every page and part, then end with review_pass or review_fail.',
    verb: 'claim',
    options: { minutes: true, as: AS },
    finish({ text, json, input }) {
      const { id, round, parts } = asObject(json);
      const known = JSON.stringify({ id, round, as: input.as });
      return `${text}${nextPartHint('review_brief', { id, round }, 1, parts)}\n[For the commands above, call review_pass with ${known}, "notes" and "verified", or review_fail with the same and "findings".]`;
    },
  },
  {
    ...OF_A_REVIEW,
    name: 'review_pass',
    title: 'Pass a round',
    description:
      'For a reviewer. Passes the round, and marks the addressed findings verified. It needs notes and evidence for each criterion, and no failing check.',
    verb: 'pass',
    fields: { id: REVIEW_ID, verified: VERIFIED },
    options: { notes: true, round: true, as: AS },
    required: ['round'],
    plan(call) {
      const verified = asObjects(call.input.verified).map(({ criterion, evidence }) => `${criterion}=${evidence}`);
      return { positionals: [servedReview(call).id], options: { verified } };
    },
  },
  {
    ...OF_A_REVIEW,
    name: 'review_fail',
    title: 'Fail a round',
    description:
      'For a reviewer. Fails the round and returns it to the developer, with new findings, reopened ones, or both.',
    verb: 'fail',
    fields: { id: REVIEW_ID, findings: FINDINGS },
    options: { reopen: 'The ids of earlier findings that are still not fixed', notes: true, round: true, as: AS },
    required: ['round'],
    plan(call) {
      const findings = asArray(call.input.findings);
      if (findings.length + asArray(call.input.reopen).length === 0) {
        throw new KitError('usage', 'A fail needs at least one finding: give --findings or --reopen.');
      }
      return { positionals: [servedReview(call).id], options: { findings: '-' }, stdin: JSON.stringify(findings) };
    },
  },
];
