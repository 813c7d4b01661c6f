import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertFitsSchema } from '../../support/schema.ts';
import { createTrack, isAlive, legsOf, QUOTA, quotaUntil, until } from './track.ts';

const FIRST = { write: { 'a.js': '' }, error: QUOTA };
const HELD = { write: { 'b.js': '' }, holds: true, say: 'Done.' };
const ONLY_LINUX = process.platform !== 'linux' && 'only Linux can tell whose a process is';

test('after kill -9 the agent that lives on is ended first, and no finished leg is repeated', {
  skip: ONLY_LINUX,
}, async (t) => {
  const track = createTrack(t, FIRST, HELD);
  const { child, ended } = await track.heldAt(1, 'a,b');
  assert.equal(track.status().status, 'running');
  assert.match(track.resume().stderr, /is still running/);
  assert.match(track.relay('c').stderr, /Another relay is at work/);

  child.kill('SIGKILL');
  await ended;
  const orphan = track.starts()[1];
  assert.deepEqual([track.status().status, isAlive(orphan.pid)], ['cut_off', true]);
  assert.match(track.relay('c').stderr, new RegExp(`still at work in .* \\(process ${orphan.pid}\\)`));
  track.addSession('the-users-own', (log) => log.user('Something private.'));
  const run = track.resume('--json');

  assert.equal(run.status, 0, run.stderr);
  assert.ok(!isAlive(orphan.pid));
  assert.deepEqual(legsOf(run.json()), ['a start quota', 'b limit interrupted', 'b resume finished']);
  assert.ok(track.starts()[2].message.startsWith(`[handoff-continue from=${orphan.sessionId} `));
});

test('a leg that finished after its runner had died is not run again', async (t) => {
  const track = createTrack(t, FIRST, HELD);
  const { child, ended } = await track.heldAt(1, 'a,b');
  child.kill('SIGKILL');
  await ended;
  track.release();
  await until(() => !isAlive(track.starts()[1].pid));

  for (const run of [track.resume('--json'), track.resume('--json')]) {
    assert.deepEqual([run.status, legsOf(run.json())], [0, ['a start quota', 'b limit finished']]);
  }
  assert.equal(track.starts().length, 2);
});

test('a leg that finished but could not be stored is not run again', (t) => {
  const track = createTrack(t, { write: { 'a.js': '' }, say: 'Done.' });
  const inTheWay = track.write(path.join(track.root, 'staging'), '');
  assert.equal(track.relay('a', '--json').json().reason, 'failed');
  fs.rmSync(inTheWay);

  const run = track.resume('--json');

  assert.deepEqual([run.status, legsOf(run.json()), track.starts().length], [0, ['a start finished'], 1]);
});

test('Ctrl-C in a leg or in a wait stops it with an account', async (t) => {
  const track = createTrack(t, { ...HELD, error: quotaUntil(Date.now() + 3_600_000) }, { say: 'Done.' });
  const working = await track.heldAt(0, 'a', '--wait');
  working.child.kill('SIGINT');
  assert.equal((await working.ended).status, 6);
  assert.ok(!isAlive(track.starts()[0].pid));

  const waiting = track.start('handoff', ['relay', '--resume']);
  t.after(() => waiting.child.kill());
  await until(() => waiting.output.stderr.includes('Waiting'));
  assert.ok(track.status().waitingUntil);
  waiting.child.kill('SIGINT');
  assert.match((await waiting.ended).stdout, /stopped while it waited/);

  const relay = track.resume('--agents', 'claude:other', '--json').json();
  assert.deepEqual(legsOf(relay), ['a start interrupted', 'a resume quota', 'other limit finished']);
  const records = fs.readFileSync(track.fileOf(relay.id, 'journal.jsonl'), 'utf8').trim().split('\n');
  assertFitsSchema('relay-event', ...records.map((line) => JSON.parse(line)));
  assertFitsSchema('relay-head', JSON.parse(fs.readFileSync(track.fileOf(relay.id, 'head.json'), 'utf8')));
});

const withoutRecord = (seq: number) => (text: string) => text.replace(`{"seq":${seq},"at"`, `{"seq":${seq},"AT"`);

for (const [damage, name, change] of [
  ["a leg's start is changed", 'journal.jsonl', withoutRecord(2)],
  ["a leg's end is changed", 'journal.jsonl', withoutRecord(4)],
  ['the journal is cut short', 'journal.jsonl', (text: string) => text.slice(0, -30)],
  ['its line endings are converted', 'journal.jsonl', (text: string) => text.replaceAll('\n', '\r\n')],
  ['the head is emptied', 'head.json', () => ''],
  ['the head is gone', 'head.json', undefined],
] as const) {
  test(`where ${damage}, doctor says so, and after a repair it goes on`, (t) => {
    const track = createTrack(t, FIRST, { say: 'Done.' });
    const { id } = track.relay('a,b', '--max-legs', '1', '--json').json();
    const file = track.fileOf(id, name);
    const damaged = change?.(fs.readFileSync(file, 'utf8'));
    if (damaged === undefined) fs.rmSync(file);
    else fs.writeFileSync(file, damaged);
    const cure = `handoff relay --repair ${id}`;
    const doctorNamesIt = () => track.run('handoff', ['doctor']).stdout.includes(cure);

    const refused = track.resume();
    assert.deepEqual([refused.status, refused.stderr.includes(cure), doctorNamesIt()], [1, true, true]);
    const { status, keptIn } = track.succeed('relay', '--repair', id, '--json').json();

    assert.deepEqual([status, doctorNamesIt()], ['repaired', false]);
    if (damaged !== undefined) assert.equal(fs.readFileSync(`${keptIn}/${name}`, 'utf8'), damaged);
    const relay = track.resume('--max-legs', '2', '--json').json();
    assert.deepEqual([relay.repaired, legsOf(relay)], [true, ['a start quota', 'b limit finished']]);
    const records = fs.readFileSync(track.fileOf(id, 'journal.jsonl'), 'utf8').trim().split('\n');
    assertFitsSchema('relay-event', ...records.map((line) => JSON.parse(line)));
  });
}

test('without its first record a relay is given up, its last handoff is named, and it blocks no other', (t) => {
  const track = createTrack(t, FIRST, { say: 'Done.' });
  const { id, handoff } = track.relay('a', '--json').json();
  const file = track.fileOf(id, 'journal.jsonl');
  fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"allowEdits":false', '"allowEdits":true'));

  assert.equal(track.relay('b', '--from', handoff).status, 0);
  assert.match(
    track.succeed('relay', '--repair', id).stdout,
    new RegExp(`cannot be resumed.*last handoff is ${handoff}`, 's'),
  );
  assert.equal(track.resume(id).status, 4);
});
