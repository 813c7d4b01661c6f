import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { createSandbox } from '../support/sandbox.ts';

/** For each shell, a script that prints what is offered for the line in `$LINE`, one word on each line. */
const ASKING = {
  bash: `source ./script; read -ra COMP_WORDS <<< "$LINE"; [[ $LINE == *' ' ]] && COMP_WORDS+=('')
    COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _handoff; printf '%s\\n' "\${COMPREPLY[@]}"`,
  // The completion system needs a terminal, so its three functions are stood in for.
  zsh: `compdef() { }; _files() { }; _describe() { print -l -- \${(M)\${\${(P)2}%%:*}:#$words[-1]*} }
    source ./script; words=("\${(@s: :)LINE}"); CURRENT=$#words; _handoff`,
  fish: 'source ./script; complete -C "$LINE" | string split -f1 \\t',
};

const OFFERS = {
  'handoff re': 'read relay remove rename repair result retitle review',
  'handoff mc': 'mcp',
  'handoff review cl': 'claim close',
  'handoff --json review start --cr': '--criterion',
  'handoff review --as dev c': 'claim close complete',
  'handoff result --status p': 'partial',
  'handoff continue --to cod': 'codex',
  'handoff install --harness g': 'gemini-cli',
  'handoff qa consent r': 'revoke',
  'handoff install --dry': '--dry-run',
  'handoff doctor --sk': '--skills-dir',
  'handoff runtime run -- git --ris': '',
};

for (const [shell, asking] of Object.entries(ASKING)) {
  const folder = process.env.PATH?.split(path.delimiter).find(
    (folder) => spawnSync(path.join(folder, shell), ['--version'], { env: {} }).status === 0,
  );
  test(`${shell} completes verbs, options and their values`, { skip: !folder && `${shell} is not installed` }, (t) => {
    const { run, write, cwd, env } = createSandbox(t);
    write('script', run('handoff', ['completion', shell]).stdout);
    for (const [line, expected] of Object.entries(OFFERS)) {
      const asked = spawnSync(path.join(folder ?? '', shell), ['-c', asking], {
        cwd,
        env: { ...env, LINE: line },
        encoding: 'utf8',
      });
      assert.deepEqual([asked.stdout.trim().split('\n').sort().join(' '), asked.stderr], [expected, ''], line);
    }
  });
}

test('another shell is refused by name', (t) => {
  const { status, stderr } = createSandbox(t).run('handoff', ['completion', 'csh']);
  assert.deepEqual([status, stderr], [2, 'handoff: SHELL must be one of bash, zsh, fish, but got "csh".\n']);
});
