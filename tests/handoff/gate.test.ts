import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import type { ClaudeLog } from '../support/claude-log.ts';
import { createStore } from './store.ts';

/** A step is a command that exits 0, a command with its exit code, or anything else done to the log. */
type Step = string | [string, number] | ((log: ClaudeLog) => unknown);

const edit = (file: string) => (log: ClaudeLog) => log.edit(file);

function perform(log: ClaudeLog, steps: Step[]) {
  log.user('Fix it.');
  for (const step of steps) {
    if (typeof step === 'function') step(log);
    else if (typeof step === 'string') log.bash(step);
    else log.bash(...step);
  }
  log.say('All done, and the tests pass.');
}

const CASES: [string, Step[], string[]][] = [
  ['a check after the last edit', [edit('a.js'), ['npm test', 1], edit('a.js'), 'npm run test'], []],
  [
    'prose, a log or a scratch file written afterwards',
    ['npm test', edit('README.md'), 'npm run lint > lint.log', 'echo > /tmp/x.js'],
    [],
  ],
  ['an edit that failed', ['npm test', (log) => log.tool('Edit', { file_path: 'a.js' }, 'Not found.', true)], []],
  ['a whole run after a filtered one failed', [['npm test -- test/a.js', 1], 'npm test'], []],
  ['an edit and then a check on one line', ['sed -i s/a/b/ a.js && npm test'], []],
  ['a quiet whole run after one test failed', [['pytest -v tests/test_a.py::test_b', 1], 'pytest -q'], []],
  ["a folder's run after a file in it failed", [['npx vitest run src/a.test.ts', 1], 'npx vitest run ./src/'], []],
  ['every Go package after one failed', [['go test -run TestSum ./cart', 1], 'go test -count=1 ./...'], []],
  ['one Go package after all failed', [['go test ./...', 1], 'go test', 'go test .'], ['check_failed']],
  ['a run by name after a file failed', [['pytest tests/test_a.py', 1], 'pytest -k sum'], ['check_failed']],
  ['a run with other settings', [['tsc -p web', 1], 'tsc -p .'], ['check_failed']],
  ['one of two tasks that failed together', [['make lint test', 2], 'make lint'], ['check_failed']],
  ['a write through xargs after the check', ['npm test', 'git ls-files | xargs sed -i s/a/b/'], ['no_check_passed']],
  ['a refused check', ['tsc', (log) => log.tool('Bash', { command: 'npm test' }, 'Permission denied.', true)], []],
  [
    'a failure with no exit code',
    ['tsc', (log) => log.tool('Bash', { command: 'npm test' }, '2 failing', true)],
    ['check_failed'],
  ],
  ['a claim alone', [edit('a.js')], ['no_check_passed']],
  ['an edit after the check', ['npm test', edit('a.js')], ['no_check_passed']],
  ['a shell write after the check', ['npm test', 'echo x >> src/a.js'], ['no_check_passed']],
  ['a check and then an edit on one line', ['npm test && sed -i s/a/b/ a.js'], ['no_check_passed']],
  ['an edit with no result', ['npm test', (log) => log.call('Write', { file_path: 'a.js' })], ['no_check_passed']],
  ['a hidden status', [edit('a.js'), 'npm test | tail'], ['no_check_passed']],
  ['a failure that a hidden status does not clear', [['npm test', 1], 'npm test || true', 'tsc'], ['check_failed']],
  ['a filtered run after the whole failed', [['npm test', 1], 'npm test -- test/a.js'], ['check_failed']],
  ["another folder's run", [['cd web && npm test', 1], 'cd api && npm test'], ['check_failed']],
  ['an open todo', [(log) => log.todos(['Round', 'in_progress'], ['Sum', 'completed']), 'npm test'], ['todo_open']],
];

for (const [situation, steps, codes] of CASES) {
  test(`gate ${codes.length === 0 ? 'passes' : 'fails'} with ${situation}`, (t) => {
    const store = createStore(t);
    const run = store.handoff(['gate', store.handOff((log) => perform(log, steps)).id, '--json']);
    assert.deepEqual([run.status, run.json().reasons.map(({ code }) => code)], [codes.length === 0 ? 0 : 1, codes]);
  });
}

test('gate gives its reasons with their turns', (t) => {
  const store = createStore(t);
  const { id } = store.handOff((log) => perform(log, [['tsc', 2], edit('a.js'), 'npm test; echo done']));
  assert.deepEqual(store.handoff(['gate', id]).stdout.split('\n'), [
    'FAIL session-1',
    '- The last observed run of `tsc` failed with exit 2 (#3).',
    '- No check passed after the last edit to code (a.js, #4). The result of `npm test` at #7 is unknown: its exit code was hidden or not recorded.',
    '',
  ]);
});

test('where a pipe hid the status, the brief gives the result that the output shows', (t) => {
  const { brief } = createStore(t).handOff((log) => {
    log.user('Fix it.');
    log.bash('npm test 2>&1 | tail', 0, '✔ sums\n✖ rounds half up');
    log.bash('bun test 2>&1 | tail -3', 0, ' 37 pass\n 0 fail\nRan 37 tests across 4 files. [1.2s]');
  });
  assert.match(brief, /FAILED: `npm test`, read from its output \(#3\).*\n.*\n {2}✖ rounds half up/);
  assert.match(brief, /Passed: `bun test`, read from its output \(#5\): `37 pass, 0 fail`\. No code changed since/);
});

test('the brief gives each suite once, failing first, and counts the other runs', (t) => {
  const { brief } = createStore(t).handOff((log) =>
    perform(log, [['tsc', 2], ['pytest -k a', 1], 'pytest -k b', 'pytest', 'pytest -k c', 'pytest -k d']),
  );
  const lines = brief.split('\n').filter((line) => /^- (?:FAILED|Passed|Not listed)/.test(line));
  assert.deepEqual(
    lines.map((line) => line.replace(/ \(#.*/, '')),
    ['- FAILED: `tsc`, exit 2', '- Passed: `pytest`', '- Not listed: 4 settled or narrower runs.'],
  );
});

test('--require asks for a fresh pass of each named kind', (t) => {
  const store = createStore(t);
  const { id } = store.handOff((log) => perform(log, ['npm run lint', edit('a.js'), 'npm test', 'npx tsc']));
  store.succeed('gate', id, '--require', 'test,types');
  const run = store.handoff(['gate', id, '--require', 'test,lint', '--require', 'build', '--json']);
  assert.equal(run.status, 1);
  assert.deepEqual(
    run.json().reasons.map(({ code, message }) => [code, message]),
    ['lint', 'build'].map((kind) => [
      'required_check_missing',
      `No ${kind} check passed after the last edit to code (a.js, #4).`,
    ]),
  );
  const mistyped = store.handoff(['gate', id, '--require', 'tests']);
  assert.deepEqual([mistyped.status, /takes test, lint, types, build.*"tests"/.test(mistyped.stderr)], [2, true]);
});

test('the config extends the table, also after the build; and a broken seal fails', (t) => {
  const store = createStore(t);
  const { id, folder } = store.handOff((log) => perform(log, [edit('a.js'), 'bash ./scripts/smoke.sh --fast']));
  assert.equal(store.handoff(['gate', id]).status, 1);
  store.write('handoff.config.json', '{"checks": ["./scripts/smoke.sh"]}');
  store.succeed('gate', id);
  fs.appendFileSync(path.join(folder, 'HANDOFF.md'), ' ');
  assert.equal(store.handoff(['gate', id, '--json']).json().reasons[0].code, 'seal_broken');
});
