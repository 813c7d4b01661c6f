// Whenever we say that a line's exit code is the check's, real bash must agree.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { workContext } from '../../../tools/handoff/digest/work-context.ts';
import { holds } from '../../../tools/handoff/shell/facts.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { createSandbox } from '../../support/sandbox.ts';

const BASH = ['/bin/bash', '/usr/bin/bash'].find((file) => fs.existsSync(file));
const skip = BASH === undefined && 'bash is not installed';
const { lineOf } = workContext('/repo', []);

const quoted = (script: string) => `'${script.replaceAll("'", `'\\''`)}'`;

/** Whether we would take exit 0 for a pass of `pytest`. */
function exitCodeShows(commandLine: string) {
  const { checks, onSuccess } = lineOf(commandLine);
  return checks.some(({ step }) => holds(onSuccess, step.fact));
}

const simple = fc.constantFrom(
  ...[
    'pytest',
    'pytest',
    'pytest',
    'pytest',
    'pytest',
    'env A=1 pytest',
    'out=$(pytest)',
    'echo $(pytest)',
    'exec pytest',
  ],
  ...[
    'true',
    'false',
    'echo done',
    'cd .',
    'rc=$?',
    'rc=0',
    'exit',
    'exit 0',
    'exit 1',
    'exit 256',
    'exit $?',
    'exit $rc',
  ],
  ...[
    'set -e',
    'set -e',
    'set +e',
    'set -o errexit',
    'set +o errexit',
    'set -o pipefail',
    'set +o pipefail',
    'set -eo pipefail',
  ],
  ...['exit ${PIPESTATUS[0]}', "trap 'exit 0' EXIT", 'export out=$(pytest)'],
);

const { script } = fc.letrec<Record<'script' | 'statement' | 'command', string>>((tie) => ({
  script: fc
    .tuple(
      tie('statement'),
      fc.array(fc.tuple(fc.constantFrom('; ', '; ', '\n', ' && ', ' || '), tie('statement')), { maxLength: 3 }),
    )
    .map(([first, rest]) => first + rest.flat().join('')),
  statement: fc.oneof(
    { weight: 8, arbitrary: tie('command') },
    { weight: 2, arbitrary: tie('command').map((command) => `${command} | cat`) },
    { weight: 1, arbitrary: tie('command').map((command) => `! ${command}`) },
  ),
  command: fc.oneof(
    { maxDepth: 2, depthIdentifier: 'command' },
    { weight: 16, arbitrary: simple },
    tie('script').map((body) => `( ${body} )`),
    tie('script').map((body) => `{ ${body}; }`),
    tie('script').map((body) => `{ ${body} & wait; }`),
    tie('script').map((body) => `eval ${quoted(body)}`),
    tie('script').map((body) => `for i in 1 2; do ${body}; done`),
    tie('script').map((body) => `{ f() { ${body.replaceAll('f()', 'g()').replaceAll('; f;', '; g;')}; }; f; }`),
    fc
      .tuple(fc.constantFrom('', '-e ', '-o pipefail '), tie('script'))
      .map(([flags, body]) => `bash ${flags}-c ${quoted(body)}`),
    fc.tuple(tie('script'), tie('script')).map(([condition, body]) => `if ${condition}; then ${body}; fi`),
    fc.tuple(tie('script'), tie('script')).map(([condition, body]) => `if ${condition}; then true; else ${body}; fi`),
  ),
}));

function bashWithFailingPytest(t) {
  const sandbox = createSandbox(t);
  const pytest = sandbox.write('failing/pytest', '#!/bin/sh\nexit 1\n');
  fs.chmodSync(pytest, 0o755);
  const env = { HOME: sandbox.home, PATH: `${path.dirname(pytest)}:/usr/bin:/bin` };
  return (commandLine: string) =>
    spawnSync(BASH ?? '', ['-c', commandLine], { env, cwd: sandbox.home, input: '' }).status;
}

test('a line whose exit code is said to show cannot exit 0 while the check fails', { skip }, (t) => {
  const bash = bashWithFailingPytest(t);
  fc.assert(
    fc.property(script.filter(exitCodeShows), (commandLine) => bash(commandLine) !== 0),
    FUZZ,
  );
});

test('lines that exit 0 with the check failing are not believed', { skip }, (t) => {
  const bash = bashWithFailingPytest(t);
  for (const commandLine of [
    "set -o pipefail; bash -c 'pytest | tail'",
    "set -e; bash -c 'pytest; echo done'",
    'set -e; (pytest; echo done) && echo ok',
    'set -e; set +o errexit; pytest; echo done',
    'set -e; false && pytest; echo done',
    'set -e; { pytest && echo ok; }; echo done',
    '(set -e); pytest; echo done',
    'pytest | tail',
    'pytest\necho $?',
    'pytest || true',
    'true || pytest',
    '! pytest',
    'pytest &',
    'pytest && echo a || echo b',
    'if pytest; then :; fi',
    '(pytest || exit 1); echo done',
  ]) {
    assert.deepEqual([bash(commandLine), exitCodeShows(commandLine)], [0, false], commandLine);
  }
});

test('the usual ways to keep the status are believed', { skip }, (t) => {
  const bash = bashWithFailingPytest(t);
  for (const commandLine of [
    'cd . && pytest 2>&1',
    'ls; pytest',
    '(pytest) && echo ok',
    'set -o pipefail; pytest | tail',
    'set -e\npytest\necho ok',
    "bash -euo pipefail -c 'pytest | tail; echo done'",
    'pytest || exit 1',
    'pytest || { echo failed; exit 1; }; echo done',
    'pytest; rc=$?; echo done; exit $rc',
    'pytest | tail; exit ${PIPESTATUS[0]}',
    'if ! pytest; then exit 1; fi; echo done',
  ]) {
    assert.deepEqual([bash(commandLine), exitCodeShows(commandLine)], [1, true], commandLine);
  }
});
