import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { createWorkplace, until } from './workplace.ts';

const say = (word: string) => ['run', '--', 'sh', '-c', `: ${word}`];
const rowsOf = ({ stdout }) => stdout.trimEnd().split('\n').slice(0, -1);

test('--last N shows the last N rows of the whole log, jobs included', (t) => {
  const { runtime } = createWorkplace(t);
  runtime(say('one'));
  runtime(['job', '--session', 's', '--steps', '2']);
  runtime(['run', '--', 'git', 'push']);
  runtime(say('two'));
  const words = (rows) => rows.map((row) => row.split(/ +/).join(' '));
  const all = words(rowsOf(runtime(['log'])));
  const { records } = runtime(['log', '--json']).json();
  for (const last of [1, 3, 99]) {
    assert.deepEqual(words(rowsOf(runtime(['log', `--last=${last}`]))), all.slice(-last));
    assert.deepEqual(runtime(['log', `--last=${last}`, '--json']).json().records, records.slice(-last));
  }
  const [entry] = runtime(['log', '--last=1', '--json']).json().entries;
  assert.deepEqual([entry.command.at(-1), entry.outcome.exit_code], [': two', 0]);
});

test('--last 1 shows the run that has just ended, though others began after it', async (t) => {
  const { runtime, startRuntime, write, exists } = createWorkplace(t);
  const slow = startRuntime(['run', '--', 'sh', '-c', ': > begun; until test -e go; do sleep 0.05; done']);
  await until(() => exists('begun'));
  runtime(say('quick'));
  write('go', '');
  await slow.ended;
  assert.match(rowsOf(runtime(['log', '--last=1'])).join('\n'), /^[^\n]*exit 0 [^\n]*begun[^\n]*$/);
});

test('--last verifies what it shows, and reads no further back', (t) => {
  const { runtime, read, write, state } = createWorkplace(t);
  for (const word of ['one', 'two']) runtime(say(word));
  const file = path.join(state, 'log/records.jsonl');
  write(file, read(file).replace(': one', ': eno'));
  assert.equal(runtime(['log', '--last=1', '--json']).json().verified, 2);
  assert.match(runtime(['log', '--last=2']).stderr, /record 1 does not match its hash/);
});
