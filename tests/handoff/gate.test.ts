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
    cargo clippy, go vet ./..., make, make -j4 check, ./gradlew build, mvn -q verify, node --test, node test/cart.test.js, bash -c "npm test"`;
  for (const line of checks.split(',')) assert.deepEqual(checksIn(line), [true], line);
  const others = `npm install, npm ci, npm i -D jest, echo npm test, git commit -m "npm test", grep -r pytest ., tsc --version, make clean,
    npm run test:watch, cat test/a.test.js, node server.js, test -f x, which eslint`;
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
    "python3 - <<E\nopen('a.py', 'w')\nE",
  ])
    assert.ok(writes(line), line);
  for (const line of ['cargo fmt --check', 'git stash list', 'git commit -am fix', 'sed -n 1p a.js', 'ls 2>/dev/null'])
    assert.ok(!writes(line), line);
});
