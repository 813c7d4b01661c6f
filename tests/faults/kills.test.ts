import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { verifyReview } from '../../tools/review/verify.ts';
import { readLog } from '../../tools/runtime/log/log.ts';
import { logOf, restoreReleased } from '../handoff/released-store.ts';
import { createKiller, tripwireAt } from './killer.ts';
import { activeReview, createSite, namesUnder, numbered, reviewsOf, type Site } from './site.ts';

/** Long enough that a timeline takes several writes. */
const LONG_TURNS = numbered('A long turn. '.repeat(4_000), 12);
/** A claim's copy in the system's temp folder, and the one dead lock of a review that nobody touches again. */
const MAY_OUTLAST_A_KILL = /^tmp\/handoff-kit-|\/R-\w+\/lock\//;

/** A killed change leaves the old state or the new. An acknowledged one leaves the new. */
function assertOldOrNew<State>(acknowledged: boolean, found: State, old: State, next: State) {
  const isOld = JSON.stringify(found) === JSON.stringify(old);
  if (acknowledged || !isOld) assert.deepEqual(found, next);
}

test('a killed first build or removal leaves a whole handoff or none', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  const build = site.buildOf(LONG_TURNS);
  while (killer.hasKillsLeft()) {
    const old = site.handoff()?.live;
    const acknowledged = killer.attempt('handoff', old ? ['remove', 's1'] : build);
    assertOldOrNew(acknowledged, site.handoff()?.live, old, old ? undefined : LONG_TURNS);
  }

  // Work on any other handoff clears the staging folder, since this one may never be built again.
  site.succeed('handoff', ...build, '--session', 's2');
  assert.deepEqual(namesUnder(path.join(site.root, 'staging')), []);
  site.succeed('handoff', ...build);
  site.succeed('handoff', 'remove', 's1');
  assert.deepEqual(site.debris(), []);
  killer.sayWhereKillsLanded();
});

test('the temp file of a command that is killed as it opens it is removed by the next', (t) => {
  const site = createSite(t);
  const [build, input] = [['build', '--source', '-', '--session', 's1'], 'user: The goal\n'];
  const afterOpening = tripwireAt(2, path.join(site.folder, 'tripwire.json'));
  site.run('handoff', build, { input, env: afterOpening });
  assert.equal(namesUnder(site.env.TMPDIR).length, 1);

  assert.equal(site.run('handoff', build, { input }).status, 0);
  assert.deepEqual(namesUnder(site.env.TMPDIR), []);
});

test('a killed build of a grown or rewound source leaves the old revision or the new, and loses no turn', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  let texts = ['The goal'];
  site.succeed('handoff', ...site.buildOf(texts));
  for (let round = 1; killer.hasKillsLeft(); round++) {
    const old = site.handoff();
    const kept = killer.below(4) === 0 ? texts.slice(0, 1 + killer.below(texts.length)) : texts;
    texts = [...kept, ...numbered(`Round ${round}, turn`, 1 + killer.below(3))];
    const acknowledged = killer.attempt('handoff', site.buildOf(texts));
    const now = site.handoff();
    assertOldOrNew(acknowledged, [now.revision, now.live], [old.revision, old.live], [old.revision + 1, texts]);
    assert.deepEqual(now.stored.slice(0, old.stored.length), old.stored);
  }

  texts.push('The last turn');
  site.succeed('handoff', ...site.buildOf(texts));
  assert.deepEqual(site.handoff().live, texts);
  assert.deepEqual(site.debris(), []);
  killer.sayWhereKillsLanded();
});

test('a killed rebuild keeps every turn under its seq', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.succeed('handoff', ...site.buildOf(['The goal', 'Rewound later']));
  site.succeed('handoff', ...site.buildOf(['The goal', ...LONG_TURNS]));
  const { stored } = site.handoff();
  while (killer.hasKillsLeft()) {
    const { revision } = site.handoff();
    const acknowledged = killer.attempt('handoff', ['build', '--rebuild', 's1']);
    const now = site.handoff();
    assertOldOrNew(acknowledged, now.revision, revision, revision + 1);
    assert.deepEqual(now.stored, stored);
  }

  site.succeed('handoff', 'build', '--rebuild', 's1');
  assert.deepEqual(site.debris(), []);
  killer.sayWhereKillsLanded();
});

for (const [how, args] of [
  ['from its source', ['build', '--source', logOf('script')]],
  ['from its timeline', ['build', 'script']],
] as const) {
  test(`a killed upgrade ${how} leaves the old edition or the new`, (t) => {
    const site = createSite(t);
    const killer = createKiller(t, site);
    const state = () => {
      const { edition, revision, stored } = site.handoff();
      return { edition, revision, stored };
    };
    restoreReleased(site.root, ['script']);
    const old = state();
    site.succeed('handoff', ...args);
    const next = state();
    while (killer.hasKillsLeft()) {
      restoreReleased(site.root, ['script']);
      assertOldOrNew(killer.attempt('handoff', [...args]), state(), old, next);
      site.succeed('handoff', ...args);
      assert.deepEqual(state().stored, next.stored);
      assert.deepEqual(
        site.debris().filter((name) => name.includes('/projects/')),
        [],
      );
    }
    killer.sayWhereKillsLanded();
  });
}

test('a killed rename or retitle leaves one handoff, which the next build finds', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.succeed('handoff', ...site.buildOf(['The goal']));
  for (let round = 1; killer.hasKillsLeft(); round++) {
    const [verb, field] = killer.below(3) === 0 ? ['retitle', 'title'] : ['rename', 'project'];
    const old = site.handoff()[field];
    const acknowledged = killer.attempt('handoff', [verb, 's1', `name-${round}`]);
    assertOldOrNew(acknowledged, site.handoff()[field], old, `name-${round}`);
  }

  site.succeed('handoff', ...site.buildOf(['The goal', 'One more turn']));
  const { folder, project, live } = site.handoff();
  assert.deepEqual(live, ['The goal', 'One more turn']);
  assert.equal(folder, path.join(site.root, 'projects', project, 's1'));
  assert.deepEqual(site.debris(), []);
  killer.sayWhereKillsLanded();
});

test('a killed review verb takes effect whole or not at all', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.makeChange();
  const eventCount = () => reviewsOf(site).reduce((sum, { end }) => sum + end.records, 0);
  const takeNextStep = (run: (args: string[]) => boolean) => {
    const [old, args] = [eventCount(), nextReviewVerb(site, killer.below)];
    const acknowledged = run(args);
    assert.ok(eventCount() >= old + (acknowledged ? 1 : 0), `${args[0]} was lost.`);
    const active = activeReview(site);
    if (active) assert.deepEqual(verifyReview(site.surroundings, active.folder).warnings, []);
  };
  while (killer.hasKillsLeft()) takeNextStep((args) => killer.attempt('handoff-review', args));

  while (activeReview(site)) takeNextStep((args) => site.succeed('handoff-review', ...args).status === 0);
  site.succeed('handoff-review', 'start', '--as', 'dev');
  site.succeed('handoff-review', 'verify', '--all');
  const debris = site.debris().filter((name) => !MAY_OUTLAST_A_KILL.test(name));
  assert.deepEqual(debris, []);
  killer.sayWhereKillsLanded();
});

/** What an agent would do next, going by the store alone: fail round 1, pass round 2, and start again. */
function nextReviewVerb(site: Site, below: (bound: number) => number) {
  const review = activeReview(site)?.review;
  if (!review) return ['start', '--as', 'dev'];
  if (below(6) === 0) return ['note', '--as', 'dev', '--scope', 'evidence', 'Seen'];
  if (review.status === 'awaiting_documentation') return ['complete', '--as', 'dev'];
  if (review.status === 'needs_revision') {
    fs.appendFileSync(path.join(site.cwd, 'cart.py'), 'total += 1\n');
    return ['revision', '--as', 'dev', '--resolve', review.findings[0].id];
  }
  if (!review.claim) return ['claim', '--as', 'rev'];
  return review.current.round === 1 ? ['fail', '--as', 'rev', '--issue', 'Wrong'] : ['pass', '--as', 'rev'];
}

test('a killed guarded command never runs without its decision on record', (t) => {
  const site = createSite(t);
  const killer = createKiller(t, site);
  site.makeChange();
  site.provide('touch');
  for (let round = 1; killer.hasKillsLeft(); round++) {
    const file = `ran-${round}.txt`;
    const acknowledged = killer.attempt('handoff-runtime', ['run', '--', 'touch', file]);
    const log = readLog(findHome(site.surroundings));
    if (namesUnder(site.cwd).includes(file)) assert.ok(JSON.stringify(log).includes(file));
    if (acknowledged) assert.equal(log.at(-1).type, 'outcome');
  }

  site.succeed('handoff-runtime', 'run', '--', 'touch', 'last.txt');
  assert.deepEqual(site.debris(), []);
  killer.sayWhereKillsLanded();
});
