import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { FUZZ } from '../../support/fuzz.ts';
import { fold, PYTEST_FAIL, passesTheGate, ran } from './fold.ts';
import { RUNS } from './output-fixtures.ts';

const PIECES =
  `pytest|npm|run|test|bun|--filter|*|make|-j|gradlew|:a:test|cargo|--manifest-path|python|-m|git|stash|pop|cd|..|/|rm
  |sh|-c|docker|compose|exec|xargs|set|-e|exit|echo|tail|grep|-E|tee|cat|Invoke-Pester|constructor|__proto__|--|-|=|a=|$a|$?|$(|(|)|{|}
  |if|then|fi|for|do|done|f()|f|'|"|\\|\`|<<E|>|2>&1|&&|&|;`.split(/\s*\|/);

const commandLine = fc
  .array(fc.oneof({ weight: 9, arbitrary: fc.constantFrom(...PIECES, '|', '||', '\n', "''") }, fc.string()), {
    maxLength: 30,
    size: 'max',
  })
  .map((words) => words.join(' '));
const result = fc.tuple(
  commandLine,
  fc.constantFrom(0, 1, 127, null),
  fc.oneof(
    fc.constantFrom(...RUNS.map(({ output }) => output)),
    commandLine.map((line) => `$ ${line}`),
    fc.string(),
  ),
  fc.constantFrom({}, { shell: 'powershell' }),
);

test('any command line, with any output, is read and judged without an error', () => {
  const isJudged = (results: Parameters<typeof ran>[]) =>
    fold(...results.map((one) => ran(...one))).checks.every(({ check }) => check !== '');
  fc.assert(fc.property(fc.array(result, { minLength: 1, maxLength: 4 }), isJudged), FUZZ);
});

const AMOUNT = 3000;
const repeated = (piece: (index: number) => string, between: string) =>
  Array.from({ length: AMOUNT }, (_, index) => piece(index)).join(between);

const HUGE = {
  'checks of another tool after it': `pytest; ${repeated((index) => `eslint f${index}`, '; ')}`,
  pipes: `pytest | ${repeated(() => 'cat', ' | ')}`,
  files: `pytest ${repeated((index) => `test_${index}.py`, ' ')}`,
  folders: `${repeated(() => 'cd a', '; ')}; pytest`,
  subshells: `${'( '.repeat(AMOUNT)}pytest${' )'.repeat(AMOUNT)}`,
  wrappers: `${'env '.repeat(AMOUNT)}pytest`,
  interpreters: `${'python '.repeat(AMOUNT)}pytest`,
};

for (const [name, line] of Object.entries(HUGE)) {
  test(`a failure is seen in a line with thousands of ${name}`, () => {
    assert.equal(passesTheGate(ran(line, 0, PYTEST_FAIL), ran('tsc')), false);
  });
}
