import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { createWorkplace, until, type Workplace } from '../workplace.ts';

const KILLS = Number(process.env.FAULT_KILLS ?? 12);
const SEED = Number(process.env.FAULT_SEED ?? 1);
const STEPS_PER_KILL = 8;

/** Each kill waits until the journal has grown by some bytes, and then a little longer. */
const moments = fc.sample(fc.record({ bytes: fc.nat(1_500), delayMs: fc.nat(6) }), { seed: SEED, numRuns: KILLS });
const stepIds = Array.from({ length: KILLS * STEPS_PER_KILL }, (_, index) => String(index + 1));

const journalOf = (place: Workplace) => path.join(place.state, 'jobs/s/journal.jsonl');
const linesOf = (text: string) => text.split('\n').slice(0, -1);

/** Kills runner after runner until the moments are used up, then lets one finish. Returns how many it killed. */
async function runThroughKills(place: Workplace, job: string[], onDoubt: (ids: string[]) => string[]) {
  const journalSize = () => fs.statSync(journalOf(place), { throwIfNoEntry: false })?.size ?? 0;
  const resume = ['resume', '--session', 's', '--json'];
  let kills = 0;
  for (let args = ['job', '--session', 's', ...job]; ; ) {
    const moment = moments[kills];
    const goal = journalSize() + 1 + (moment?.bytes ?? 0);
    const { child, ended } = place.startRuntime(args);
    if (moment) {
      await until(() => journalSize() >= goal || child.exitCode !== null);
      await sleep(moment.delayMs);
      child.kill('SIGKILL');
    }
    const { status, stdout, stderr } = await ended;
    if (status === 0) return kills;
    assert.ok(status === null || status === 4, stderr);
    if (status === null) kills++;
    args = status === 4 ? [...resume, ...onDoubt(JSON.parse(stdout).interrupted)] : resume;
  }
}

test('the drill is exactly-once through kills at random moments', async (t) => {
  const place = createWorkplace(t);
  const total = stepIds.length * 4;
  const kills = await runThroughKills(place, ['--steps', String(total)], () => assert.fail('The drill asked.'));
  const expected = Array.from({ length: total }, (_, index) => `step ${index + 1}`);
  assert.deepEqual(linesOf(place.read(path.join(place.state, 'jobs/s/work.log'))), expected);
  assert.ok(kills > 0);
  t.diagnostic(`${kills} kills`);
});

const eachStep = (place: Workplace) => {
  const list = place.write('list', stepIds.join('\n'));
  return ['--each', list, '--jobs', '2', '--', 'sh', '-c', 'echo "$1" >> ran', 'sh', '{}'];
};

test('no step runs twice unasked, and none is lost unless it was skipped', async (t) => {
  const place = createWorkplace(t);
  const doubted = new Set<string>();
  const kills = await runThroughKills(place, eachStep(place), (ids) => {
    for (const id of ids) doubted.add(id);
    return ['--skip'];
  });
  const ran = linesOf(place.read('ran'));
  assert.equal(new Set(ran).size, ran.length);
  assert.deepEqual(new Set([...ran, ...doubted]), new Set(stepIds));
  assert.ok(kills > 0);
  t.diagnostic(`${kills} kills, ${doubted.size} steps caught mid-run`);
});

test('no idempotent step is lost, and none runs again once it has finished', async (t) => {
  const place = createWorkplace(t);
  // An exit 4 here means that the step's process had not ended yet, so the answer is to come back.
  const kills = await runThroughKills(place, ['--idempotent', ...eachStep(place)], () => []);
  const ran = linesOf(place.read('ran'));
  assert.deepEqual(new Set(ran), new Set(stepIds));
  assert.ok(kills > 0 && ran.length <= stepIds.length + 2 * kills);

  const finished = new Set<number>();
  for (const { type, step } of linesOf(place.read(journalOf(place))).map((line) => JSON.parse(line))) {
    assert.ok(!finished.has(step), `Step ${step} was taken up again.`);
    if (type === 'outcome') finished.add(step);
  }
  t.diagnostic(`${kills} kills, ${ran.length - stepIds.length} steps rerun`);
});
