import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { workContext } from '../../tools/handoff/digest/work-context.ts';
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

test('where a pipe hid the status, the brief shows the lines that read like a failure', (t) => {
  const store = createStore(t);
  const { id } = store.handOff((log) => {
    log.user('Fix it.');
    log.bash('npm test 2>&1 | tail', 0, '✔ sums\n✖ rounds half up');
    log.bash('npx tsc | head', 0, 'Found 0 errors.');
  });
  assert.deepEqual(
    store.payload(id).checks.map(({ result, lines }) => [result, lines]),
    [
      ['unknown', []],
      ['unknown', ['✖ rounds half up']],
    ],
  );
  assert.match(
    store.succeed('show', id).stdout,
    /UNKNOWN: `npm test.* reads like a failure\.\n.*\n {2}✖ rounds half up/,
  );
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

const { effectsOf } = workContext('/repo', []);
const checksIn = (line: string) =>
  effectsOf(line).flatMap((effect) => (effect.type === 'check' ? effect.statusShows : []));

test('a check is known by its leading words, under any wrapper', () => {
  const checks = `npm t, pnpm --filter web run test:unit, yarn jest, npx tsc -p ., CI=1 timeout 60 pytest -x, python3 -m mypy src, uv run ruff check,
    cargo clippy, go vet ./..., make, make -j4 check, ./gradlew build, mvn -q verify, node --test, node test/cart.test.js, bash -c "npm test",
    pnpm -w test, npm run test:server, npx jest@29, node node_modules/jest/bin/jest.js, node --run test, npx prettier . --check,
    python -u -W error -m unittest, coverage run -m pytest, cargo +nightly test, cargo fmt --check, make fmt test, ./scripts/lint.sh,
    ./gradlew testDebugUnitTest, docker compose -f ci.yml exec -T app pytest, docker run --rm -v .:/app node sh -c "npm test"`;
  for (const line of checks.split(',')) assert.deepEqual(checksIn(line), [true], line);
  const others = `npm install, npm ci, npm i -D jest, echo npm test, git commit -m "npm test", grep -r pytest ., tsc --version, make clean,
    npm run test:watch, cat test/a.test.js, node server.js, test -f x, which eslint, tsc -v, make -n test, npm run gen:types,
    npm -w test install, node build, docker exec app pip install pytest, docker run -d app npm test`;
  for (const line of others.split(',')) assert.deepEqual(checksIn(line), [], line);
});

test("a check's status shows only where the line cannot succeed without it", () => {
  for (const line of [
    'cd x && npm test 2>&1',
    'ls; npm test',
    '(npm test) && echo ok',
    'set -o pipefail; npm test | tail',
    'set -e\nnpm test\necho ok',
    'npm test || exit 1',
  ]) {
    assert.deepEqual(checksIn(line), [true], line);
  }
  for (const line of [
    'npm test | tail',
    'npm test; true',
    'npm test\necho $?',
    'npm test || true',
    'true || npm test',
    '! npm test',
    'npm test &',
    'npm test && echo a || echo b',
    'echo $(npm test)',
    'if npm test; then :; fi',
    '(npm test) | cat',
  ]) {
    assert.deepEqual(checksIn(line), [false], line);
  }
});

test('a check is named as it can be run, and a moved file by where it lands', () => {
  assert.deepEqual(
    effectsOf('npm run -s lint && npm run test').map(({ name }) => name),
    ['npm run lint', 'npm test'],
  );
  assert.deepEqual(
    effectsOf('cd web && mv a.js src').map(({ path: file }) => file),
    ['web/src/a.js', 'web/a.js'],
  );
});

test('formatters, git and inline scripts count as edits to unnamed files', () => {
  const writes = (line: string) => effectsOf(line).some(({ type }) => type === 'write');
  for (const line of [
    'npx prettier --write .',
    'npm run lint:fix',
    'git stash pop',
    'git -C web pull',
    'git switch main',
    'git checkout src/a.js',
    'git checkout -b fix origin/main',
    'git clean -fd',
    'go fmt ./...',
    'npm install -D zod',
    'cargo add serde',
    'awk -i inplace 1 a.js',
    'Set-Content a.js x',
    "python3 - <<E\nopen('a.py', 'w')\nE",
  ])
    assert.ok(writes(line), line);
  for (const line of [
    'cargo fmt --check',
    'git stash list',
    'git commit -am fix',
    'git checkout -b fix',
    'git clean -n',
    'npm install',
    'npm install -g tsx',
    'ls | xargs cat',
    'sed -n 1p a.js',
    'ls 2>/dev/null',
  ])
    assert.ok(!writes(line), line);
});
