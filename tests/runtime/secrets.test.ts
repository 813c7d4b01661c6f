import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { createWorkplace } from './workplace.ts';

const PASSWORD_OPTIONS = [
  ['mysql', '-phunter2'],
  ['curl', '-u', 'me:hunter2'],
  ['sshpass', '-p', 'hunter2'],
  ['docker', 'login', '-p', 'hunter2'],
  ['redis-cli', '-a', 'hunter2'],
];

test("a program's password option reaches neither the log nor a journal, and the job runs as typed", (t) => {
  const { runtime, read, write, state } = createWorkplace(t);
  const steps = PASSWORD_OPTIONS.map((words, id) => ({ id, command: ['sh', '-c', 'echo "$@"', 'sh', ...words] }));
  for (const { command } of steps) assert.equal(runtime(['run', '--', ...command]).status, 0);
  const job = runtime(['job', '--session', 's', '--plan', write('plan.json', { steps })]);
  assert.equal(job.stdout.match(/hunter2/g)?.length, steps.length);
  for (const file of ['log/records.jsonl', 'jobs/s/journal.jsonl']) {
    assert.doesNotMatch(read(path.join(state, file)), /hunter2/);
  }
});
