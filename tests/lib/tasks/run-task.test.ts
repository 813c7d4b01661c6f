import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HANDOFF } from '../../../tools/handoff/verbs.ts';
import { runTask, runTaskForJson } from '../../../tools/lib/tasks/run-task.ts';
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
