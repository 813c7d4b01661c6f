import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertFitsSchema } from '../../support/schema.ts';
import { createWorkplace, isRunning, pidIn, until, type Workplace } from '../workplace.ts';

const JOB = ['job', '--session', 's'];
const RESUME = ['resume', '--session', 's'];

const step = (id: string, line = '', more = {}) => ({
  id,
  command: ['sh', '-c', `echo ${id} >> ran; ${line}`],
  ...more,
});
const planOf = (place: Workplace, ...steps: object[]) => [...JOB, '--plan', place.write('plan.json', { steps })];
const ran = (place: Workplace) => place.read('ran').trim().split('\n').join(' ');
const statusOf = (place: Workplace) => place.runtime(['status', '--session', 's', '--json']).json();

/** Starts a, b, c and sends the signal to the runner while b waits. Returns b's process id. */
async function interruptSecondStep(place: Workplace, idempotent: boolean, signal: NodeJS.Signals = 'SIGKILL') {
  const waits = step('b', '[ -e pid ] || { echo $$ > pid; exec sleep 120; }', { idempotent });
  const { child, ended } = place.startRuntime(planOf(place, step('a'), waits, step('c')));
  const pid = await pidIn(place, 'pid');
  assert.equal(statusOf(place).state, 'running');
  assert.equal(place.runtime(RESUME).status, 2);
  child.kill(signal);
  await ended;
  assert.deepEqual(statusOf(place).open_steps, [{ id: 'b', state: 'interrupted' }]);
  return pid;
}

async function end(pid: number) {
  process.kill(pid, 'SIGKILL');
  await until(() => !isRunning(pid));
}

test('the drill dies before step K, and resume does the rest exactly once', (t) => {
  const place = createWorkplace(t);
  const workLog = path.join(place.state, 'jobs/s/work.log');
  assert.equal(place.runtime(RESUME).status, 4);
  assert.equal(place.runtime([...JOB, '--steps', '4', '--fail-at', '3']).status, 137);
  assert.equal(place.read(workLog), 'step 1\nstep 2\n');
  assert.equal(place.runtime([...JOB, '--steps', '4']).status, 2);
  assert.equal(place.runtime([...RESUME, '--steps', '5']).status, 2);
  for (const _ of [1, 2]) assert.equal(place.runtime([...RESUME, '--steps', '4']).status, 0);
  assert.equal(place.read(workLog), 'step 1\nstep 2\nstep 3\nstep 4\n');
  assert.equal(place.runtime(['status', '--session', 's']).stdout, 'Job "s": done. 4 of 4 steps done.\n');
});

test('a failing step stops the job with its code, and resume tries it again from disk alone', (t) => {
  const place = createWorkplace(t);
  const failed = place.runtime([
    ...planOf(place, step('a', 'echo out'), step('b', '[ -e ok ] || exit 9'), step('c')),
    '--json',
  ]);
  assert.deepEqual([failed.status, failed.json().open_steps], [9, [{ id: 'b', state: 'failed', exit_code: 9 }]]);
  assert.match(failed.stderr, /^out\n/);
  assertFitsSchema('job-plan', JSON.parse(place.read('plan.json')));

  planOf(place, step('other'));
  assert.equal(place.runtime(RESUME).status, 2);
  assert.equal(place.runtime([...RESUME, '--plan', 'plan.json']).status, 2);
  fs.rmSync(path.join(place.project, 'plan.json'));
  place.write('ok', '');
  assert.equal(place.runtime(RESUME, { cwd: place.folder }).status, 0);
  assert.equal(ran(place), 'a b b c');

  const stored = (file: string) => place.read(path.join(place.state, file));
  assertFitsSchema('job', JSON.parse(stored('jobs/s/plan.json')));
  assertFitsSchema('job-checkpoint', JSON.parse(stored('checkpoints/s.json')));
  const journal = stored('jobs/s/journal.jsonl').trim().split('\n');
  assertFitsSchema('runtime-record', ...journal.map((line) => JSON.parse(line)));
  assert.match(place.runtime(['log']).stdout, /job s +ALLOWED +R1 +exit 9/);
});

test('each step is evaluated, and has its own time limit', (t) => {
  const place = createWorkplace(t);
  const gated = step('b', '', { risk: 'R2' });
  const slow = { id: 'slow', command: ['sleep', '120'], timeout_seconds: 0.2 };
  assert.equal(place.runtime(planOf(place, step('a'), gated, step('c', 'cat ~/.ssh/id_rsa'), slow)).status, 4);
  place.runtime(['authorize', '--risk', 'R2', '--', ...gated.command]);
  assert.equal(place.runtime(RESUME).status, 3);
  assert.equal(place.runtime([...RESUME, '--skip']).status, 124);
  assert.equal(ran(place), 'a b');
});

test('--each keeps a line as one argument, and runs --jobs steps at once', (t) => {
  const place = createWorkplace(t);
  const items = ['a b', '$(exit 1); "x" $& {}', ' é '];
  place.write('list', `\ufeff${items.join('\r\n')}\r\n\r\n`);
  // No step can end until all three have begun.
  const script =
    'printf "%s\\n" "$1" >> ran; echo >> begun; until [ "$(cat begun; echo .)" = "\n\n\n." ]; do sleep 0.02; done';
  const args = ['--each', 'list', '--jobs', '3', '--timeout', '60', '--', 'sh', '-c', script, 'sh', '<{}>'];
  assert.equal(place.runtime([...JOB, ...args]).status, 0);
  assert.deepEqual(place.read('ran').trim().split('\n').sort(), items.map((item) => `<${item}>`).sort());
});

test('an idempotent step is rerun after kill -9, but only once its process is gone', async (t) => {
  const place = createWorkplace(t);
  const pid = await interruptSecondStep(place, true);
  const early = place.runtime(RESUME);
  await end(pid);
  assert.equal(early.status, 4);
  assert.match(early.stderr, new RegExp(`still runs \\(pid ${pid}\\)`));
  assert.equal(place.runtime(RESUME).status, 0);
  assert.equal(ran(place), 'a b b c');
});

test('--retry ends what is left of a step, and runs it again', async (t) => {
  const place = createWorkplace(t);
  const pid = await interruptSecondStep(place, false);
  assert.equal(place.runtime([...RESUME, '--retry']).status, 0);
  assert.deepEqual([ran(place), isRunning(pid)], ['a b b c', false]);
});

test('a step that Ctrl-C cut off and that is not idempotent waits for --retry or --skip', async (t) => {
  const place = createWorkplace(t);
  await interruptSecondStep(place, false, 'SIGINT');
  const asked = place.runtime(RESUME);
  assert.equal(asked.status, 4);
  assert.match(asked.stderr, /not marked idempotent[\s\S]*--retry.*--skip/);
  assert.equal(place.runtime([...RESUME, '--skip', '--json']).json().steps_skipped, 1);
  assert.equal(ran(place), 'a b c');
});

test('a tampered checkpoint, journal or plan runs nothing', (t) => {
  const place = createWorkplace(t);
  const keepsCheckpoint = step('a', 'cat "$AGENT_HANDOFF_STATE_DIR/checkpoints/s.json" > older');
  place.runtime(planOf(place, keepsCheckpoint, step('b', 'exit 1')));
  const edits: [string, (text: string) => string][] = [
    ['checkpoints/s.json', (text) => text.replace('"steps_finished": 1', '"steps_finished": 2')],
    ['checkpoints/s.json', () => ''],
    ['checkpoints/s.json', () => place.read('older')],
    ['jobs/s/journal.jsonl', (text) => text.replace('"exit_code":1', '"exit_code":0')],
    ['jobs/s/journal.jsonl', (text) => text.replace(/.*\n$/, '')],
    ['jobs/s/journal.jsonl', (text) => `${text}{"step":2,"type":"skip"}\n`],
    ['jobs/s/plan.json', (text) => text.replace('exit 1', 'exit 0')],
  ];
  for (const [name, edit] of edits) {
    const file = path.join(place.state, name);
    const intact = place.read(file);
    place.write(file, edit(intact));
    assert.equal(place.runtime(RESUME).status, 5, `${name} ${edit}`);
    place.write(file, intact);
  }
  place.write(path.join(place.state, 'checkpoints/t.json'), place.read(path.join(place.state, 'checkpoints/s.json')));
  assert.equal(place.runtime(['status', '--session', 't']).status, 5);
  assert.equal(ran(place), 'a b');
});

test('bad arguments and plans are exit 2, and leave no job', (t) => {
  const place = createWorkplace(t);
  const plan = (name: string, ...steps: object[]) => ['--plan', place.write(name, { steps })];
  for (const [args, cause] of [
    [[], /one of the three/],
    [['--steps', '2', '--jobs', '2'], /--jobs goes with --each/],
    [['--steps', '2', '--fail-at', '3'], /at most N/],
    [['--each', 'list', '--', 'cat'], /where the line goes/],
    [['--each', place.write('long', 'x\n'.repeat(100_001)), '--', 'cat', '{}'], /over 100,000 steps/],
    [plan('a.json', step('a'), step('a')), /repeats the id/],
    [plan('b.json', { id: 'a', command: 'make all' }), /must be of type array/],
    [plan('c.json', step('a', '', { idempotant: true })), /Did you mean idempotent/],
  ] as const) {
    const { status, stderr } = place.runtime([...JOB, ...args]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  assert.equal(place.runtime(['job', '--session', '../s', '--steps', '1']).status, 2);
  assert.ok(!place.exists(place.state));
});

/** A step for each item, which fails while a file `bad-ITEM` exists. */
function eachOf(place: Workplace, items: string, bad: string, ...flags: string[]) {
  for (const item of bad) place.write(`bad-${item}`, '');
  const script = 'echo "$1" >> ran; [ ! -e "bad-$1" ] || exit 7';
  return [...JOB, '--each', place.write('list', [...items].join('\n')), ...flags, '--', 'sh', '-c', script, 'sh', '{}'];
}
const mend = (place: Workplace, item: string) => fs.rmSync(path.join(place.project, `bad-${item}`));

test('--keep-going tries every step, status names the failed, and --retry-failed runs only those', (t) => {
  const place = createWorkplace(t);
  assert.equal(place.runtime(eachOf(place, 'abcde', 'bd', '--keep-going')).status, 7);
  assertFitsSchema('job', JSON.parse(place.read(path.join(place.state, 'jobs/s/plan.json'))));
  const { stdout } = place.runtime(['status', '--session', 's']);
  assert.match(stdout, /failed\. 3 of 5 steps done, 2 failed\.\n {2}Step "2": failed.* 7\..* b`\n {2}Step "4".* d`\n/);

  mend(place, 'd');
  const retried = place.runtime([...RESUME, '--retry-failed', '--json']);
  assert.deepEqual([retried.status, retried.json().failed_steps.map(({ id }) => id)], [7, ['2']]);
  mend(place, 'b');
  for (const _ of [1, 2]) assert.equal(place.runtime([...RESUME, '--retry-failed']).status, 0);
  assert.deepEqual([ran(place), statusOf(place).state], ['a b c d e b d b', 'done']);
});

test('--retry-failed takes skipped steps up again, and leaves pending ones', (t) => {
  const place = createWorkplace(t);
  place.runtime(eachOf(place, 'abcde', 'ac'));
  place.runtime([...RESUME, '--skip']);
  assert.match(place.runtime(['status', '--session', 's']).stdout, /Step "1": skipped \(failed\)/);
  mend(place, 'a');
  assert.equal(place.runtime([...RESUME, '--retry-failed']).status, 7);
  const { steps_done, steps_skipped, steps_pending } = statusOf(place);
  assert.deepEqual([ran(place), steps_done, steps_skipped, steps_pending], ['a b c a c', 2, 0, 2]);
  assert.equal(place.runtime([...RESUME, '--keep-going']).status, 7);
  assert.equal(ran(place), 'a b c a c c d e');
});

test('--keep-going passes a refusal, stops at Ctrl-C, and holds for the resumed job', async (t) => {
  const place = createWorkplace(t);
  const waits = step('b', '[ -e pid ] || { echo $$ > pid; exec sleep 120; }');
  const plan = planOf(place, step('a', '', { risk: 'R2' }), waits, step('c'));
  const { child, ended } = place.startRuntime([...plan, '--keep-going']);
  await pidIn(place, 'pid');
  child.kill('SIGINT');
  assert.deepEqual([(await ended).status, statusOf(place).state, ran(place)], [130, 'interrupted', 'b']);
  assert.equal(place.runtime([...RESUME, '--retry']).status, 4);
  assert.deepEqual([statusOf(place).state, ran(place)], ['refused', 'b b c']);
});

test('a step that was skipped when caught mid-run is run again only on request', async (t) => {
  const place = createWorkplace(t);
  await interruptSecondStep(place, false, 'SIGINT');
  place.runtime([...RESUME, '--skip']);
  assert.match(place.runtime([...RESUME, '--retry-failed']).stderr, /--retry-failed --retry"/);
  assert.equal(ran(place), 'a b c');
  assert.equal(place.runtime([...RESUME, '--retry-failed', '--retry', '--json']).json().steps_done, 3);
  assert.equal(ran(place), 'a b c b');
});

test('jobs lists each job on one line, the latest first', (t) => {
  const place = createWorkplace(t);
  assert.deepEqual(place.runtime(['jobs', '--json']).json(), []);
  place.runtime(['job', '--session', 'two\nlines', '--steps', '2']);
  place.runtime(eachOf(place, 'ab', 'b'));
  const rows = place.runtime(['jobs']).stdout.trimEnd().split('\n');
  assert.equal(rows.length, 2);
  assert.match(rows[0], /^s +failed +1 of 2 steps done, 1 failed /);
  assert.match(rows[1], /^two lines +done +2 of 2 steps done /);
});

test('a list line that is not UTF-8 is refused by its number, and any that is passes unaltered', (t) => {
  const place = createWorkplace(t);
  const run = (session: string, bytes: Buffer) => {
    fs.writeFileSync(path.join(place.project, 'list'), bytes);
    return place.runtime(['job', '--session', session, '--each', 'list', '--', 'sh', '-c', 'echo "$1"', 'sh', '{}']);
  };
  const text = 'café\r\n\r\n\ufffd\n';
  for (const [bytes, line] of [
    [Buffer.from('a\r\n\r\ncaf\xe9\nb\n', 'latin1'), 3],
    [Buffer.concat([Buffer.from(text), Buffer.from([0xef, 0xbf])]), 4],
    [Buffer.from('\ufeffa\n\ud800\n', 'utf16le'), 2],
  ] as const) {
    const { status, stdout, stderr } = run('s', bytes);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, new RegExp(`line ${line} is not UTF-`));
  }
  const wide = () => Buffer.from(`\ufeff${text}`, 'utf16le');
  for (const [index, bytes] of [Buffer.from(text), wide(), wide().swap16()].entries()) {
    assert.equal(run(`s${index}`, bytes).stdout, 'café\n\ufffd\n');
  }
});
