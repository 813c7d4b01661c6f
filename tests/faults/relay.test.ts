import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { Journal } from '../../tools/handoff/relay/journal/journal.ts';
import { repairRelay } from '../../tools/handoff/relay/journal/repair.ts';
import { nextStep } from '../../tools/handoff/relay/next-step.ts';
import { describeRelay, listRelays } from '../../tools/handoff/relay/relay.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { unlessCorrupt } from '../../tools/lib/seal/seal.ts';
import { createTrack, isAlive, legsOf, QUOTA } from '../handoff/relay/track.ts';
import { FUZZ } from '../support/fuzz.ts';
import { disksOf, PAGE_BYTES } from './disks.ts';
import { createKiller } from './killer.ts';
import { STACK_TRACE } from './site.ts';

const ACTS = [
  { write: { 'a.js': '1' }, error: QUOTA },
  { write: { 'a.js': '2' }, run: { 'npm test': 1 }, say: 'Done.' },
  { write: { 'a.js': '3' }, run: { 'npm test': 0 }, say: 'Done now.' },
];

function assertRanToItsEnd(track: ReturnType<typeof createTrack>) {
  const [relay, ...others] = listRelays(findHome(track.surroundings));
  assert.deepEqual([relay.reason, others], ['gate_passed', []]);
  const outcomes = legsOf(relay).map((leg: string) => leg.replace(/ \w+/, ''));
  assert.deepEqual(
    outcomes.filter((leg: string) => !leg.endsWith('interrupted')),
    ['a quota', 'b finished', 'b finished'],
  );
  assert.deepEqual(
    track.starts().filter(({ pid }) => isAlive(pid)),
    [],
  );
  assert.equal(track.run('handoff', ['verify', '--all']).status, 0);
}

test('a relay that is killed at any step is resumed to its end, and repeats no finished leg', (t) => {
  const track = createTrack(t, ...ACTS);
  const killer = createKiller(t, track);
  const home = findHome(track.surroundings);
  const start = track.wordsFor('a,b', ['--headless', '--until-gate', '--max-legs', '100']);
  while (killer.hasKillsLeft()) {
    while (!killer.attempt('handoff', listRelays(home).length > 0 ? ['relay', '--resume'] : start));

    assertRanToItsEnd(track);
    const played = ['.claude', 'starts.jsonl'].map((name) => path.join(track.home, name));
    for (const place of [...played, track.root, path.join(track.cwd, 'a.js')]) fs.rmSync(place, { recursive: true });
  }
  killer.sayWhereKillsLanded();
});

test('a relay that fills the disk says so, and is resumed to its end', (t) => {
  const track = createTrack(t, ...ACTS);
  const disks = disksOf(t, track);
  if (!disks) return;
  const home = findHome(track.surroundings);
  const start = track.wordsFor('a,b', ['--headless', '--until-gate', '--max-legs', '100']);
  // The room grows with each try, so that the disk fills at ever later steps.
  let tries = 0;
  for (; listRelays(home)[0]?.reason !== 'gate_passed'; tries++) {
    const words = listRelays(home).length > 0 ? ['relay', '--resume'] : start;
    const { status, stdout, stderr } = disks.withFreeBytes(tries * PAGE_BYTES, 'handoff', ...words);
    if (status !== 0) assert.match(stdout + stderr, /the disk is full/);
    assert.doesNotMatch(stderr, STACK_TRACE);
    assert.ok(tries < 100, 'It never fitted.');
  }
  assert.ok(tries > 1, 'The disk was never too full.');
  assertRanToItsEnd(track);
  t.diagnostic(`it fitted at try ${tries}`);
});

test('a killed repair leaves the journal damaged or mended, and the next one finishes it', (t) => {
  const track = createTrack(t, ...ACTS);
  const killer = createKiller(t, track);
  const { id, legs } = track.relay('a,b', '--until-gate', '--json').json();
  const journal = track.fileOf(id, 'journal.jsonl');
  const damaged = fs.readFileSync(journal, 'utf8').replace('agent_started', 'agent_stopped');
  const head = fs.readFileSync(track.fileOf(id, 'head.json'));
  while (killer.hasKillsLeft()) {
    fs.writeFileSync(journal, damaged);
    fs.writeFileSync(track.fileOf(id, 'head.json'), head);
    while (!killer.attempt('handoff', ['relay', '--repair', id]));
    const relay = track.status(id);
    assert.deepEqual([relay.legs, relay.repaired], [legs, true]);
  }
  killer.sayWhereKillsLanded();
});

test('any damage to a journal is refused, and a repair invents no leg', async (t) => {
  const track = createTrack(t, ...ACTS);
  const { id, legs } = track.relay('a,b', '--until-gate', '--json').json();
  const home = findHome(track.surroundings);
  const files = ['journal.jsonl', 'head.json'].map((name) => track.fileOf(id, name));
  const intact = files.map((file) => fs.readFileSync(file));
  const damage = fc.record({ file: fc.nat(1), place: fc.nat(), bit: fc.nat(7), cuts: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(damage, async ({ file, place, bit, cuts }) => {
      for (const [index, bytes] of intact.entries()) fs.writeFileSync(files[index], bytes);
      const bytes = Buffer.from(intact[file]);
      bytes[place % bytes.length] ^= 1 << bit;
      fs.writeFileSync(files[file], cuts ? bytes.subarray(0, place % bytes.length) : bytes);
      assert.equal(
        unlessCorrupt(() => Journal.open(home, id)),
        undefined,
      );

      if ((await repairRelay(home, id)).status === 'abandoned') return assert.equal(file, 0);
      const { state } = Journal.open(home, id);
      assert.ok(nextStep(state, Date.now()));
      for (const leg of describeRelay(state).legs) if (leg.outcome) assert.deepEqual(leg, legs[leg.leg - 1]);
    }),
    FUZZ,
  );
});
