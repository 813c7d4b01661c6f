import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createWorkplace, isRunning, pidIn } from './workplace.ts';

const sh = (line: string) => ['--', 'sh', '-c', line];
const LEAVES_A_GRANDCHILD = sh('sleep 300 & echo $! > pid; wait');

test("passes stdin, the output and the child's exit code through, and records them", (t) => {
  const { runtime, read, state } = createWorkplace(t);
  const run = runtime(['run', ...sh('cat; echo err >&2; exit 7')], { input: 'in\x1b[0m' });
  assert.deepEqual([run.status, run.stdout, run.stderr], [7, 'in\x1b[0m', 'err\n']);
  const [decision, outcome] = runtime(['log', '--json']).json().records;
  assert.deepEqual(
    [outcome.decision, outcome.exit_code, outcome.stdout_sha256, outcome.stderr_sha256],
    [decision.seq, 7, sha256('in\x1b[0m'), sha256('err\n')],
  );
  assertFitsSchema('runtime-record', decision, outcome);
  assertFitsSchema('runtime-log-head', JSON.parse(read(path.join(state, 'log/head.json'))));
  assert.match(runtime(['log']).stdout, /run +ALLOWED +R\d +exit 7 in .*\n2 records verified/);
});

test("--json tells the child's 3 from a denial", (t) => {
  const { runtime, exists } = createWorkplace(t);
  const summary = (args: string[]) => {
    const { status, json } = runtime(['run', '--json', ...args]);
    return [status, json().verdict, json().executed, json().exit_code];
  };
  assert.deepEqual(summary(sh('echo out; exit 3')), [3, 'ALLOWED', true, 3]);
  assert.deepEqual(summary(sh('echo > ran; cat ~/.ssh/id_rsa')), [3, 'DENIED', false, null]);
  assert.deepEqual(summary(['--risk', 'R2', ...sh('echo > ran')]), [4, 'NEEDS_AUTH', false, null]);
  assert.deepEqual(summary(['--', 'no-such-program']), [127, 'ALLOWED', false, 127]);
  assert.ok(!exists('ran'));
});

test('the decision is on disk before the command runs, or nothing runs', (t) => {
  const { runtime, write, exists } = createWorkplace(t);
  const seen = runtime(['run', ...sh('cat "$AGENT_HANDOFF_STATE_DIR/log/records.jsonl"')]).json();
  assert.deepEqual([seen.verdict, seen.enforced_before_execution], ['ALLOWED', true]);
  const blocked = runtime(['run', ...sh('echo > ran')], { env: { AGENT_HANDOFF_STATE_DIR: write('a-file', '') } });
  assert.equal(blocked.status, 1);
  assert.match(blocked.stderr, /nothing ran/);
  assert.ok(!exists('ran'));
});

test('--op read prints a file that may be read', (t) => {
  const { runtime } = createWorkplace(t);
  const read = (target: string) => {
    const { status, stdout } = runtime(['run', '--risk', 'R0', '--op', 'read', '--target', target]);
    return [status, stdout];
  };
  assert.deepEqual(read('src/app.ts'), [0, 'export {};\n']);
  assert.deepEqual(read('~/Documents/diary.txt'), [3, '']);
  assert.deepEqual(read('missing'), [1, '']);
  assert.deepEqual(read('src'), [1, '']);
});

test('a timeout or a signal ends the whole process tree', async (t) => {
  const place = createWorkplace(t);
  assert.equal(place.runtime(['run', '--timeout', '1.5', ...LEAVES_A_GRANDCHILD]).status, 124);
  assert.ok(!isRunning(await pidIn(place, 'pid')));

  place.write('pid', '');
  const { child, ended } = place.startRuntime(['run', ...LEAVES_A_GRANDCHILD]);
  const grandchild = await pidIn(place, 'pid');
  child.kill('SIGTERM');
  assert.equal((await ended).status, 143);
  assert.ok(!isRunning(grandchild));
});

test('secrets in a command reach no file', (t) => {
  const { runtime, read, state, inHome } = createWorkplace(t);
  const command = ['--', 'echo', '--password', 'hunter2-Xq81', `ghp_${'a1B2'.repeat(9)}`];
  runtime(['authorize', '--risk', 'R2', ...command]);
  const stored = read(inHome('.config/handoff-kit/authorizations.json'));
  runtime(['run', '--risk', 'R2', ...command]);
  assert.doesNotMatch(stored + read(path.join(state, 'log/records.jsonl')), /hunter2|a1B2/);
  assertFitsSchema('authorizations', JSON.parse(stored));
});

test('a changed, shortened or headless log is a broken seal', (t) => {
  const { runtime, read, write, state } = createWorkplace(t);
  runtime(['run', ...sh('exit 1')]);
  const file = path.join(state, 'log/records.jsonl');
  const intact = read(file);
  for (const damaged of [
    intact.replace('"exit_code":1', '"exit_code":0'),
    intact.replace(/.*\n$/, ''),
    `${intact}{}\n`,
  ]) {
    write(file, damaged);
    assert.equal(runtime(['log']).status, 5);
  }
  write(file, intact);
  fs.rmSync(path.join(state, 'log/head.json'));
  assert.equal(runtime(['log']).status, 5);
  assert.equal(runtime(['run', '--', 'sh', '-c', ':']).status, 5);
  assert.equal(read(file), intact);
});

test('an authorization is for exactly that command, in that folder, once', async (t) => {
  const { runtime, startRuntime, project, read } = createWorkplace(t);
  const gated = ['--risk', 'R2', ...sh('echo ran >> count')];
  assert.equal(runtime(['authorize', ...gated]).status, 0);
  assert.equal(runtime(['evaluate', ...gated]).status, 0);
  assert.equal(runtime(['evaluate', ...gated, 'more']).status, 4);
  assert.equal(runtime(['evaluate', ...gated.with(1, 'R3')]).status, 4);
  assert.equal(runtime(['evaluate', ...gated], { cwd: path.join(project, 'src') }).status, 4);
  const racers = await Promise.all([1, 2, 3, 4].map(() => startRuntime(['run', ...gated]).ended));
  assert.deepEqual(racers.map(({ status }) => status).sort(), [0, 4, 4, 4]);
  assert.equal(read('count'), 'ran\n');
});

test('an authorization for a time serves until it ends', async (t) => {
  const { runtime } = createWorkplace(t);
  const diary = ['--risk', 'R0', '--target', '~/Documents/diary.txt'];
  runtime(['authorize', ...diary, '--for', '0.2s']);
  await sleep(250);
  assert.equal(runtime(['evaluate', ...diary]).status, 3);
  runtime(['authorize', ...diary, '--for', '10m']);
  for (const _ of [1, 2]) assert.equal(runtime(['run', '--op', 'read', ...diary]).stdout, 'Dear diary\n');
  assert.equal(runtime(['evaluate', ...diary.with(1, 'R1')]).status, 3);
  assert.equal(runtime(['authorize', ...diary, '--for', 'ever']).status, 2);
});

test('no authorization lifts a denied root or grant, or understates a class', (t) => {
  const { runtime, write } = createWorkplace(t);
  assert.equal(runtime(['authorize', '--risk', 'R0', '--target', '~/.ssh/id_rsa']).status, 3);
  assert.equal(runtime(['authorize', '--risk', 'R1', '--', 'git', 'push']).status, 2);
  assert.equal(runtime(['authorize', '--risk', 'R2', '--', 'git', 'push']).status, 0);
  const strict = write('strict.json', { grants: { WORKSPACE_WRITE: 'allow', EXTERNAL_EFFECT: 'deny' } });
  assert.equal(runtime(['evaluate', '--policy', strict, '--', 'git', 'push']).status, 3);
});

test('a read is R0 unless stated, and a stated class is not called a change', (t) => {
  const { runtime } = createWorkplace(t);
  const read = ['run', '--op', 'read', '--target', 'src/app.ts'];
  assert.equal(runtime([...read, '--json']).json().risk, 'R0');
  assert.match(runtime([...read, '--risk', 'R2']).stderr, /NEEDS_AUTH: Acting on /);
});

test('authorizing a command that was quoted whole covers its words', (t) => {
  const { runtime } = createWorkplace(t);
  assert.equal(runtime(['authorize', '--risk', 'R2', '--', 'git push origin main']).status, 0);
  assert.equal(runtime(['evaluate', '--', 'git', 'push', 'origin', 'main']).status, 0);
  assert.equal(runtime(['evaluate', '--', 'git', 'push']).status, 4);
});
