import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { claudeLog } from '../support/claude-log.ts';
import { commitFiles } from '../support/repository.ts';
import { createSandbox } from '../support/sandbox.ts';

export const RULE = 'Never touch the public API.';

/** Stand-ins on the PATH, each with its only answer: an agent, and a reviewer. */
const PROGRAMS = {
  claude: { type: 'result', result: 'The tax is in.', is_error: false, session_id: 'cccc' },
  passes: { verdict: 'pass', notes: 'Good' },
};

/** A repository with an uncommitted change, and the Claude Code session `aaaa` that made it. */
export function createShop(t) {
  const sandbox = createSandbox(t);
  sandbox.git(['init']);
  commitFiles(sandbox, { 'cart.js': 'export const total = (sum) => sum;\n' });
  let edits = 0;
  const edit = () => sandbox.write('cart.js', `export const total = (sum) => sum * 1.${++edits};\n`);
  edit();

  const log = claudeLog('aaaa', sandbox.cwd);
  const saveSession = () => sandbox.write(path.join(sandbox.home, '.claude/projects/shop/aaaa.jsonl'), log.text());
  log.user(`Add tax to the cart. ${RULE}`);
  log.edit('cart.js');
  log.todos(['Round the cents', 'pending']);
  log.bash('npm test', 1, '# pass 1\n# fail 2');
  log.say('The tax is in.');
  saveSession();

  for (const [name, answer] of Object.entries(PROGRAMS)) {
    const script = `#!/bin/sh\nwhile read -r line; do :; done\necho '${JSON.stringify(answer)}'\n`;
    fs.writeFileSync(path.join(sandbox.binFolder, name), script, { mode: 0o755 });
  }

  /** Runs lines such as `handoff show aaaa` with the package in the folder `kit`. */
  const using = (kit: string) => {
    const attempt = (line: string, ...more: string[]) => {
      const [name, ...words] = line.split(' ');
      return sandbox.run(name, ['--json', ...words, ...more], { kit });
    };
    const succeed = (line: string, ...more: string[]) => {
      const run = attempt(line, ...more);
      assert.equal(run.status, 0, `${line}: ${run.stderr}${run.stdout}`);
      return run.json();
    };
    return { attempt, succeed };
  };
  return { ...sandbox, log, saveSession, edit, using };
}
