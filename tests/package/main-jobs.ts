import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { commitFiles, initRepository } from '../support/repository.ts';
import { repositoryRoot, type Sandbox } from '../support/sandbox.ts';

const { bin, version } = JSON.parse(fs.readFileSync(path.join(repositoryRoot, 'package.json'), 'utf8'));
const RULE = 'Never change the public API.';

/** Runs a program from the sandbox's PATH, and returns its output or fails. */
export function runIn({ cwd, env }: Sandbox, [program, ...args]: string[], moreEnv = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { ...env, ...moreEnv },
    encoding: 'utf8',
  });
  assert.equal(status, 0, `${program} ${args.join(' ')}: ${error ?? stderr + stdout}`);
  return stdout;
}

/** Has each executable, as the PATH gives it, do what it is for. */
export async function doMainJobs(sandbox: Sandbox, { installs = true } = {}) {
  const run = (...words: string[]) => runIn(sandbox, words);
  for (const name of Object.keys(bin)) assert.equal(run(name, '--version'), `${version}\n`);
  initRepository(sandbox);
  commitFiles(sandbox, {
    'cart.js': 'export const total = () => 1;\n',
    'pay.js': "import { total } from './cart.js';\ntotal();\n",
  });
  sandbox.write('cart.js', 'export const total = () => 1.2;\n');

  const transcript = sandbox.write('../session.txt', `user: Add tax. ${RULE}\nassistant: I have begun.\n`);
  run('handoff', 'build', '--source', transcript, '--session', 'tax');
  assert.match(run('handoff', 'verify', 'tax'), /^PASS/);
  assert.ok(run('handoff', 'continue', 'tax').includes(RULE));
  assert.match(run('handoff-qa', 'brief', '--include-working-tree'), /pay\.js/);
  const reviewer = `printf '{"verdict": "pass", "notes": "The tax is right."}'`;
  const review = JSON.parse(run('handoff-review', 'start', '--from', 'tax', '--reviewer-command', reviewer, '--json'));
  assert.equal(review.status, 'awaiting_documentation');
  assert.match(run('handoff-runtime', 'run', '--', 'git', 'status', '--short'), /cart\.js/);
  assert.match(run('handoff-capabilities', 'check', 'git'), /^healthy/);
  await loadPanel(sandbox);
  if (installs) run('handoff-kit', '--harness', 'claude-code', '--hooks', '--guard');
  assert.match(run('handoff-kit', 'verify'), /^PASS/);
}

async function loadPanel({ cwd, env }: Sandbox) {
  const panel = spawn('handoff-panel', ['--port', '0', '--no-open'], { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] });
  const closed = once(panel, 'close');
  try {
    for await (const line of createInterface(panel.stdout)) {
      const [url] = /http:\/\/127\.0\.0\.1\S+/.exec(line) ?? [];
      if (!url) continue;
      const page = await (await fetch(url)).text();
      const assets = [...page.matchAll(/(?:src|href)="(\/client\.[^"]+)"/g)].map(([, asset]) => new URL(asset, url));
      assert.equal(assets.length, 2, page);
      for (const asset of assets) assert.equal((await fetch(asset)).status, 200);
      return;
    }
    assert.fail('The panel printed no address.');
  } finally {
    panel.kill();
    await closed;
  }
}
