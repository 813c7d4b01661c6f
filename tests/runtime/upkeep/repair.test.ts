import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { writeSealed } from '../../../tools/lib/seal/seal.ts';
import { contentsOf } from '../../support/repository.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { recordsOf } from '../stored-log.ts';
import { createWorkplace, type Workplace } from '../workplace.ts';

const CURE = /To mend it, run: handoff runtime repair/;
const [LOG, HEAD] = ['log/records.jsonl', 'log/head.json'];
const [PLAN, JOURNAL, CHECKPOINT] = ['jobs/s/plan.json', 'jobs/s/journal.jsonl', 'checkpoints/s.json'];

const say = (word: string) => ['run', '--', 'sh', '-c', `: ${word}`];
const edit = ({ state, read, write }: Workplace, file: string, change: (text: string) => string | undefined) => {
  const changed = change(read(path.join(state, file)));
  if (changed === undefined) fs.rmSync(path.join(state, file));
  else write(path.join(state, file), changed);
};
const onLine = (number: number, change: (line: string) => string) => (text: string) =>
  text.replace(new RegExp(`^\\{"seq":${number},.*\n`, 'm'), change);
const spoil = (number: number) => onLine(number, (line) => line.replace('"time"', '"tame"'));
const doctorsFaults = (place: Workplace) =>
  place
    .run('handoff', ['doctor', '--json'])
    .json()
    .faults.filter(({ cure }) => cure.includes('handoff runtime repair'));

const LOG_DAMAGE = {
  'an emptied head': [HEAD, () => '', { end_unknown: true }],
  'a deleted head': [HEAD, () => undefined, { end_unknown: true }],
  'a changed record': [LOG, spoil(2), { missing: [[2, 2]] }],
  'a dropped record': [LOG, onLine(1, () => ''), { missing: [[1, 1]], unproven_records: [[2, 2]] }],
  'a cut end': [LOG, (text) => text.slice(0, -90), { missing: [[4, 4]] }],
  'deleted records': [LOG, () => undefined, { missing: [[1, 4]] }],
  'converted line endings': [LOG, (text) => text.replaceAll('\n', '\r\n'), {}],
};

for (const [name, [file, change, loss]] of Object.entries(LOG_DAMAGE)) {
  test(`a log with ${name} is found, mended, and says for good what it lost`, (t) => {
    const place = createWorkplace(t);
    const { runtime, state, read, exists } = place;
    for (const word of ['one', 'two']) runtime(say(word));
    edit(place, file, change);
    const damaged = exists(path.join(state, file)) && read(path.join(state, file));
    const refused = runtime(['log']);
    assert.deepEqual([refused.status, CURE.test(refused.stderr)], [5, true]);
    assert.equal(doctorsFaults(place).length, 1);

    const [{ kept_in }] = runtime(['repair', '--json']).json().repaired;
    const original = path.join(kept_in, path.basename(file));
    assert.equal(exists(original) && read(original), damaged);
    assert.equal(runtime(say('three')).status, 0);
    const records = recordsOf(place);
    const { seq, missing, unproven_records, end_unknown } = records.find(({ type }) => type === 'repair');
    const expected = { seq: 5, missing: [], unproven_records: [], end_unknown: false, ...loss };
    assert.deepEqual({ seq, missing, unproven_records, end_unknown }, expected);
    for (const record of records) assertFitsSchema('runtime-record', record);
    const shown = runtime(['log']).stdout;
    assert.match(shown, /REPAIRED.*\n.*three/);
    assert.equal(shown.includes('(unproven)'), 'unproven_records' in loss);
  });
}

test('run and the guard name the cure, and work again after it', (t) => {
  const place = createWorkplace(t);
  const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'git push' } });
  const guard = () => place.runtime(['hook', '--harness', 'claude-code'], { input }).json().hookSpecificOutput;
  place.runtime(say('one'));
  edit(place, HEAD, () => '');
  assert.match(place.runtime(say('two')).stderr, CURE);
  assert.match(guard().permissionDecisionReason, CURE);
  place.runtime(['repair']);
  assert.equal(guard().permissionDecision, 'ask');
  assert.deepEqual(doctorsFaults(place), []);
});

test('a second repair names only the new loss, and a sound or a newer store is left alone', (t) => {
  const place = createWorkplace(t);
  for (const word of ['one', 'two', 'three']) place.runtime(say(word));
  for (const seq of [2, 5]) {
    edit(place, LOG, spoil(seq));
    assert.deepEqual(place.runtime(['repair', '--json']).json().repaired[0].missing, [[seq, seq]]);
  }
  assert.match(place.runtime(['log']).stdout, /its decision, record 5, is gone/);
  const sound = contentsOf(place.state);
  assert.equal(place.runtime(['repair']).stdout, 'Nothing is damaged.\n');
  assert.deepEqual(contentsOf(place.state), sound);

  writeSealed(path.join(place.state, HEAD), { format: 'handoff-kit.runtime-log', version: 2 }, {});
  const newer = contentsOf(place.state);
  assert.equal(place.runtime(['repair']).status, 1);
  assert.deepEqual(contentsOf(place.state), newer);
});

/** Steps a and b are done, c has failed until the file `ok` exists, and d is pending. */
function createStoppedJob(t) {
  const place = createWorkplace(t);
  const command = (id) => ['sh', '-c', `echo ${id} >> ran; test ${id} != c -o -e ok`];
  const plan = place.write('steps.json', { steps: [...'abcd'].map((id) => ({ id, command: command(id) })) });
  place.runtime(['job', '--session', 's', '--plan', plan]);
  place.write('ok', '');
  const resume = (...flags) => place.runtime(['resume', '--session', 's', '--json', ...flags]);
  return { ...place, resume, ran: () => place.read('ran').replaceAll('\n', '') };
}

for (const [name, [file, change]] of Object.entries({
  'a deleted checkpoint': [CHECKPOINT, () => undefined],
  'an emptied checkpoint': [CHECKPOINT, () => ''],
  "a finished step's outcome changed": [JOURNAL, spoil(3)],
  'a plan with converted line endings': [PLAN, (text) => text.replaceAll('\n', '\r\n')],
  'a changed command in its plan': [PLAN, (text) => text.replace('echo d', 'echo X')],
})) {
  test(`a job with ${name} is mended, and goes on where it was`, (t) => {
    const job = createStoppedJob(t);
    edit(job, file, change);
    for (const args of [['resume'], ['status'], ['job', '--steps', '1']]) {
      assert.match(job.runtime([...args, '--session', 's']).stderr, CURE);
    }
    assert.equal(doctorsFaults(job).length, 1);
    assert.equal(job.runtime(['repair', '--session', 's']).status, 0);
    const { state, repairs } = job.resume().json();
    assert.deepEqual([state, repairs.length, job.ran()], ['done', 1, 'abccd']);
    for (const { session, ...record } of job.runtime(['log', '--json']).json().records) {
      assertFitsSchema('runtime-record', record);
    }
  });
}

test('a checkpoint that is older than the journal makes no step run again', (t) => {
  const job = createStoppedJob(t);
  const older = job.read(path.join(job.state, CHECKPOINT));
  job.resume();
  edit(job, CHECKPOINT, () => older);
  job.runtime(['repair']);
  assert.deepEqual([job.resume().json().state, job.ran()], ['done', 'abccd']);
});

test('steps whose records are lost wait for a person', (t) => {
  for (const checkpoint of [(text) => text, () => undefined]) {
    const job = createStoppedJob(t);
    edit(job, JOURNAL, (text) => text.slice(0, text.indexOf('{"seq":4,') + 20));
    edit(job, CHECKPOINT, checkpoint);
    assert.match(job.runtime(['repair']).stdout, /Step "b": interrupted. It may have run/);
    assert.deepEqual([job.resume().json().interrupted, job.ran()], [['b', 'c', 'd'], 'abc']);
    assert.deepEqual([job.resume('--retry').status, job.ran()], [0, 'abcbcd']);
  }
});

test('the drill stays exactly-once through a lost journal', (t) => {
  const place = createWorkplace(t);
  place.runtime(['job', '--session', 's', '--steps', '5', '--fail-at', '4']);
  edit(place, JOURNAL, () => '');
  place.runtime(['repair']);
  assert.equal(place.runtime(['resume', '--session', 's']).status, 0);
  assert.equal(place.read(path.join(place.state, 'jobs/s/work.log')).replace(/\D/g, ''), '12345');
});

test('a job whose plan is lost is set aside, with its name free and its finished steps named', (t) => {
  const job = createStoppedJob(t);
  edit(job, PLAN, () => '');
  const journal = job.read(path.join(job.state, JOURNAL));
  const [{ done, kept_in }] = job.runtime(['repair', '--json']).json().repaired;
  assert.deepEqual([done, job.read(path.join(kept_in, 'journal.jsonl'))], [['a', 'b'], journal]);
  assert.equal(job.runtime(['job', '--session', 's', '--steps', '1']).status, 0);
  assert.equal(job.runtime(['repair', '--session', 'other']).status, 4);
});

test('log shows the rest beside a damaged job, and still exits 5', (t) => {
  const job = createStoppedJob(t);
  job.runtime(say('one'));
  edit(job, CHECKPOINT, () => undefined);
  for (const flags of [[], ['--last', '1']]) {
    const { status, stdout, stderr } = job.runtime(['log', ...flags]);
    assert.deepEqual([status, /exit 0 .*one/.test(stdout), CURE.test(stderr)], [5, true, true]);
  }
  const { ok, code, records } = job.runtime(['log', '--json']).json();
  assert.deepEqual([ok, code, records.length], [false, 'corrupt', 2]);
});

test('damaged authorizations are withdrawn', (t) => {
  const place = createWorkplace(t);
  const push = ['--risk', 'R2', '--', 'git', 'push'];
  place.runtime(['authorize', ...push]);
  const file = place.inHome('.config/handoff-kit/authorizations.json');
  place.write(file, place.read(file).replace('"once": true', '"once": false'));
  assert.match(place.runtime(['evaluate', ...push]).stderr, CURE);
  assert.equal(doctorsFaults(place).length, 1);
  assert.match(place.runtime(['repair']).stdout, /withdrawn/);
  assert.equal(place.runtime(['evaluate', ...push]).status, 4);
});
