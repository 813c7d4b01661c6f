import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { HANDOFF } from '../../../tools/handoff/verbs.ts';
import { identifyProcess, processState } from '../../../tools/lib/process/identity.ts';
import { runTask, runTaskForJson } from '../../../tools/lib/tasks/run-task.ts';
import { RUNTIME } from '../../../tools/runtime/verbs.ts';
import { createSandbox } from '../../support/sandbox.ts';

const optionsIn = (sandbox) => ({ surroundings: sandbox.surroundings });

test('text stays data, however it begins and however long it is', async (t) => {
  const summary = `--help ${'long '.repeat(100_000)}end`;
  const task = { verb: 'result', options: { task: '--json', status: 'complete', summary } };
  const result = await runTaskForJson(HANDOFF, task, optionsIn(createSandbox(t)));
  assert.deepEqual([result.taskId, result.summary === summary], ['--json', true]);
});

test('a failure comes back as the command line gives it, or as the error that was thrown', async (t) => {
  const sandbox = createSandbox(t);
  const task = { verb: 'show', positionals: ['gone'] };
  const { exitCode, stderr } = await runTask(HANDOFF, task, optionsIn(sandbox));
  assert.deepEqual([exitCode, stderr], [4, sandbox.run('handoff', ['show', 'gone']).stderr]);
  await assert.rejects(runTaskForJson(HANDOFF, task, optionsIn(sandbox)), { name: 'KitError', code: 'not_found' });
});

test('the verb reads its input on stdin, and an answer over the cap is refused whole', async (t) => {
  const options = optionsIn(createSandbox(t));
  const task = { verb: 'build', options: { source: '-', session: 'piped' }, input: 'user: Héllo\n' };
  assert.equal((await runTaskForJson(HANDOFF, task, options)).turns, 1);
  const capped = runTaskForJson(HANDOFF, { verb: 'show', positionals: ['piped'] }, { ...options, maxOutputBytes: 50 });
  await assert.rejects(capped, { code: 'io', message: 'The answer of "handoff show" is too large.' });
});

test('an abort ends the task, and the program that the task has started', async (t) => {
  const sandbox = createSandbox(t);
  sandbox.write('wait.cjs', `require('fs').writeFileSync('pid', String(process.pid)); setInterval(() => {}, 1000);`);
  const abort = new AbortController();
  const task = { verb: 'run', rest: ['node', 'wait.cjs'] };
  let hasEnded = false;
  const running = runTask(RUNTIME, task, { ...optionsIn(sandbox), signal: abort.signal }).finally(() => {
    hasEnded = true;
  });
  const pid = () => Number(fs.readFileSync(path.join(sandbox.cwd, 'pid'), { encoding: 'utf8', flag: 'a+' }));
  while (!pid() && !hasEnded) await sleep(20);
  assert.ok(!hasEnded);
  const started = identifyProcess(pid());
  abort.abort();
  assert.equal((await running).exitCode, 143);
  assert.notEqual(processState(started), 'running');
});
