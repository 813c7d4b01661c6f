import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { namesUnder } from '../faults/site.ts';
import { fixture } from '../support/sandbox.ts';
import { assertFitsSchema } from '../support/schema.ts';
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

test("a secret with spaces is whole in no reason, and a step's name is redacted too", (t) => {
  const { runtime, read, write, state } = createWorkplace(t);
  const steps = [{ id: `ghp_${'a1B2'.repeat(9)}`, command: ['sshpass', '-p', "it's my hunter2", 'true'] }];
  runtime(['job', '--session', 's', '--plan', write('plan.json', { steps })]);
  assert.doesNotMatch(read(path.join(state, 'jobs/s/journal.jsonl')), /hunter2|a1B2/);
});

/** A log, a finished job, a failed one and an authorization, as release 0.1.0 wrote them: with `hunter2` in clear. */
function withReleasedSecrets(t) {
  const place = createWorkplace(t);
  fs.cpSync(fixture('unredacted/state'), place.state, { recursive: true });
  const authorizations = place.inHome('.config/handoff-kit/authorizations.json');
  place.write(authorizations, fs.readFileSync(fixture('unredacted/authorizations.json'), 'utf8'));
  const holders = () =>
    [authorizations, ...namesUnder(place.state).map((name) => path.join(place.state, name))]
      .filter((file) => fs.statSync(file).isFile() && place.read(file).includes('hunter2'))
      .sort();
  return { ...place, holders };
}

test('redact takes out what the release logged, changes nothing else, and leaves it verifiable', (t) => {
  const { runtime, holders, state, read } = withReleasedSecrets(t);
  const history = () => runtime(['log', '--json']).json().records;
  const [before, held] = [history(), holders()];
  const { redacted, left } = runtime(['redact', '--dry-run', '--json']).json();
  assert.deepEqual([...redacted.map(({ file }) => file), ...left.map((one) => one.path)].sort(), held);
  assert.deepEqual(history(), before);

  assert.equal(runtime(['redact']).status, 0);
  assert.deepEqual(holders(), [path.join(state, 'jobs/failed/plan.json')]);
  const facts = (records) => records.map(({ hash, command, reason, ...others }) => others);
  const after = history();
  assert.deepEqual(facts(after.filter(({ type }) => type !== 'redaction')), facts(before));
  assert.equal(after.length, before.length + 3);
  for (const { session, ...record } of after) assertFitsSchema('runtime-record', record);
  assertFitsSchema('job', JSON.parse(read(path.join(state, 'jobs/done/plan.json'))));
  assert.equal(runtime(['resume', '--session', 'done']).status, 0);
  assert.match(runtime(['redact']).stdout, /^Nothing to redact/);
});

test('redact does not seal a damaged log anew', (t) => {
  const { runtime, state, read, write } = withReleasedSecrets(t);
  const file = path.join(state, 'log/records.jsonl');
  const damaged = read(write(file, read(file).replace('"exit_code":0', '"exit_code":1')));
  const { status, stdout } = runtime(['redact']);
  assert.deepEqual([status, read(file), /journal/.test(stdout)], [5, damaged, true]);
});

test("a probe's password does not reach its report", (t) => {
  const { run, write } = createWorkplace(t);
  const probe = { id: 'db', kind: 'command', command: 'sh', args: ['-c', ':', 'sshpass', '-p', "it's my hunter2"] };
  const registry = write('registry.json', { capabilities: [probe] });
  const { stdout } = run('handoff-capabilities', ['check', '--registry', registry, '--json']);
  assert.match(stdout, /succeeded/);
  assert.doesNotMatch(stdout, /hunter2/);
});
