import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { KitError } from '../../tools/lib/errors/errors.ts';
import { numberCriteria } from '../../tools/review/model/criteria.ts';
import * as developer from '../../tools/review/model/developer-rules.ts';
import type { Act, EventBody, ReviewEvent } from '../../tools/review/model/events.ts';
import { applyEvent, foldEvents } from '../../tools/review/model/fold.ts';
import { linkOf, openFindings, type Review, roundsOf } from '../../tools/review/model/review.ts';
import * as reviewer from '../../tools/review/model/reviewer-rules.ts';
import { FUZZ } from '../support/fuzz.ts';

const MAX_ROUNDS = 3;
const CLAIM_MINUTES = 60;

/** From each status, where each verb that changes it leads. */
const TRANSITIONS = {
  awaiting_qa: { pass: 'awaiting_documentation', fail: 'needs_revision' },
  needs_revision: { revision: 'awaiting_qa' },
  awaiting_documentation: { revision: 'awaiting_qa', complete: 'completed' },
  completed: {},
};
const FINDING_MOVES = [
  'open addressed',
  'open waived',
  'addressed open',
  'addressed verified',
  'addressed waived',
  'verified open',
];

const mostly = fc.constantFrom(true, true, true, false);
const move = fc.record({
  verb: fc.constantFrom(
    'claim',
    'release',
    'pass',
    'fail',
    'fail',
    'waive',
    'feedback',
    'revision',
    'revision',
    'complete',
    'close',
    'reopen',
    'reopen',
  ),
  actor: fc.constantFrom('dev', 'one', 'other'),
  minutesLater: fc.constantFrom(0, 1, 45),
  isThorough: mostly,
  changesFiles: mostly,
  checkPasses: mostly,
  force: fc.boolean(),
  severity: fc.constantFrom('major', 'nit'),
  pick: fc.nat(),
});
type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

function submission(round: number, tree: string, passed: boolean, more = {}) {
  return { round, tree, checks: [{ command: 'test', passed, outcome: '' }], resolutions: [], forced: false, ...more };
}

function decide(
  review: Review,
  { verb, isThorough, changesFiles, checkPasses, force, severity, pick }: Move,
  act: Act,
): EventBody[] {
  const { round, tree } = review.current;
  const someFinding = review.findings[pick % review.findings.length]?.id;
  const unlessSloppy = <Item>(items: Item[]) => items.slice(isThorough ? 0 : 1);
  const resolutions = unlessSloppy(openFindings(review).map(({ id }) => ({ finding: id })));
  const verified = unlessSloppy(review.criteria.map(({ id }) => ({ criterion: id, evidence: 'seen' })));
  const findings = unlessSloppy([{ severity, expected: 'a', actual: `b${pick % 3}` }]);
  return {
    claim: () => reviewer.decideClaim(review, 'copy', CLAIM_MINUTES, act),
    release: () => reviewer.decideRelease(review, force, act),
    pass: () => reviewer.decidePass(review, { notes: 'Read', verified }, act),
    fail: () =>
      reviewer.decideFail(review, { notes: '', findings, reopen: force && someFinding ? [someFinding] : [] }, act),
    waive: () => reviewer.decideWaive(review, someFinding ?? 'F-0', 'Fine', act),
    feedback: () => developer.decideFeedback(review),
    revision: () =>
      developer.decideRevision(
        review,
        submission(round + 1, changesFiles ? `${tree}+` : tree, checkPasses, { resolutions, forced: force }),
        act,
      ),
    complete: () => developer.decideComplete(review, tree, changesFiles && force ? ['code.js'] : []),
    close: () => developer.decideClose(review),
    reopen: () => developer.decideReopen(review),
  }[verb]();
}

function checkStep(before: Review, after: Review, { verb, force }: Move, { actor, at }: Act) {
  const changesStatus = ['pass', 'fail', 'revision', 'complete'].includes(verb);
  assert.equal(after.status, changesStatus ? TRANSITIONS[before.status][verb] : before.status);
  assert.equal(before.closed, verb === 'reopen', 'a closed review takes only reopen');
  assert.equal(after.current.round, before.current.round + (verb === 'revision' ? 1 : 0));
  if (verb === 'revision') assert.ok(force || after.current.round <= MAX_ROUNDS);
  if (['claim', 'pass', 'fail'].includes(verb) && before.claim && at < before.claim.expiresAt)
    assert.equal(actor, before.claim.reviewer);
  for (const [index, { id, status, severity }] of before.findings.entries()) {
    const now = after.findings[index];
    assert.equal(now.id, id, 'no finding is ever dropped');
    assert.ok(now.status === status || FINDING_MOVES.includes(`${status} ${now.status}`), `${status} to ${now.status}`);
    if (now.status === 'waived') assert.equal(severity, 'nit');
  }
}

function checkState(review: Review) {
  const { status, findings, current } = review;
  const authors = roundsOf(review).map(({ author }) => author);
  assert.ok(
    roundsOf(review).every(
      ({ verdict, tree }) => !verdict || (!authors.includes(verdict.reviewer) && verdict.tree === tree),
    ),
  );
  assert.equal(new Set(findings.map(({ id }) => id)).size, findings.length);
  assert.equal(linkOf(review) === 'reviewing', status === 'awaiting_qa' && !review.closed);
  if (status !== 'needs_revision') assert.deepEqual(openFindings(review), []);
  if (status !== 'awaiting_qa') assert.equal(review.claim, undefined);
  if (status === 'awaiting_documentation' || status === 'completed') {
    assert.ok(findings.every((finding) => finding.status === 'verified' || finding.status === 'waived'));
    assert.ok(current.checks.every(({ passed }) => passed));
    assert.deepEqual(
      current.verdict?.criteriaVerified.map(({ id }) => id),
      ['AC1', 'AC2'],
    );
  }
}

function play(moves: Move[], reached: Set<string>) {
  let time = 0;
  const terms = { id: 'R-00000000', criteria: numberCriteria(['Fast', 'Small']), settings: { maxRounds: MAX_ROUNDS } };
  const events = [
    { type: 'started', terms, submission: submission(1, 'tree', true), actor: 'dev', at: new Date(time).toISOString() },
  ] as ReviewEvent[];
  let review = foldEvents(events) as Review;
  for (const next of moves) {
    time += next.minutesLater * 60_000;
    const act = { actor: next.actor, at: new Date(time).toISOString() };
    const untouched = structuredClone(review);
    try {
      const added = decide(review, next, act).map((body) => ({ ...body, ...act }));
      const after = added.reduce(applyEvent, review);
      checkStep(review, after, next, act);
      assert.deepEqual(review, untouched, 'rules and the fold change nothing in place');
      events.push(...added);
      if (next.verb === 'claim' && review.claim && review.claim.reviewer !== act.actor)
        reached.add('expired claim taken');
      review = after;
    } catch (error) {
      if (!(error instanceof KitError)) throw error;
    }
    checkState(review);
    for (const state of [review.status, linkOf(review), ...review.findings.map(({ status }) => status)])
      reached.add(state);
    if (review.current.round > MAX_ROUNDS) reached.add('forced round');
  }
  const asJson = (value: unknown) => JSON.parse(JSON.stringify(value));
  assert.deepEqual(asJson(foldEvents(asJson(events))), asJson(review), 'the stored events give the same state');
}

test('property: no order of verbs and actors breaks a promise of the review', () => {
  const reached = new Set<string>();
  const property = fc.property(fc.array(move, { maxLength: 80, size: 'max' }), (moves) => play(moves, reached));
  fc.assert(property, { ...FUZZ, numRuns: Math.max(400, FUZZ.numRuns) });
  const all =
    'awaiting_qa,needs_revision,awaiting_documentation,completed,reviewing,feedback_ready,feedback_sent,closed,open,addressed,verified,waived,expired claim taken,forced round';
  assert.deepEqual([...reached].sort(), all.split(',').sort(), 'the runs reach every state');
});
