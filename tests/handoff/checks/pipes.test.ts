// Every failing output that we keep, through every usual filter. The real programs do the filtering.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { fold, ran } from './fold.ts';
import { FAILED_RUNS } from './output-fixtures.ts';

const skip = !fs.existsSync('/bin/sh') && 'sh is not installed';
const SEPARATOR = '<<<next>>>';

const PIPES = [
  ...[1, 2, 3, 4, 5, 8, 20].flatMap((lines) => [`tail -${lines}`, `head -${lines}`]),
  ...['pass', 'passed', 'Passed', 'ok', 'Tests', 'pass|fail', 'passed|failed', 'Passed|Failed', '^(ok|FAIL)'].flatMap(
    (pattern) => [`grep -E '${pattern}'`, `grep -iE '${pattern}'`, `grep -E '${pattern}' | tail -1`],
  ),
  "grep -E 'pass|fail|ok' | head -1",
  "grep -E 'Tests|test result|BUILD' | tail -2",
  'grep -vi fail',
  "grep -viE 'fail|error'",
  'grep -v "^$" | tail -2',
  'tail -5 | head -2',
  'tail -3 | head -1',
  'head -8 | tail -3',
  'tail -n +5',
  'tail -c 60',
  "sed -n '2,4p'",
  'sort | tail -3',
];

function throughEachPipe(output: string): string[] {
  const script = PIPES.map((pipe) => `printf %s "$1" | ${pipe}; printf '${SEPARATOR}'`).join('\n');
  const options = { encoding: 'utf8', env: { PATH: '/usr/bin:/bin' } } as const;
  return spawnSync('/bin/sh', ['-c', script, 'sh', output], options).stdout.split(SEPARATOR);
}

for (const { name, tool, output } of FAILED_RUNS) {
  test(`no pipe makes a pass of ${name}`, { skip }, () => {
    const outputs = throughEachPipe(output);
    assert.equal(outputs.length, PIPES.length + 1);
    const passes = PIPES.flatMap((pipe, index) =>
      [tool, 'npm test', './dev go']
        .map((command) => `${command} 2>&1 | ${pipe}`)
        .filter((line) => fold(ran(line, 0, outputs[index])).checks.some(({ result }) => result === 'passed')),
    );
    assert.deepEqual(passes, []);
  });
}
