import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { repositoryRoot } from '../../support/sandbox.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { createProject, GOAL, SESSION_TIME } from '../project.ts';

const read = (...parts: string[]) => fs.readFileSync(path.join(repositoryRoot, ...parts), 'utf8');
const manual = read('refs/ADAPTERS.md');

test("the manual's adapter has at most 20 lines, and its session can be continued", (t) => {
  const project = createProject(t);
  const source = /```js\n([\s\S]*?)\n```/.exec(manual)?.[1] ?? '';
  const events = [
    { from: 'person', text: GOAL },
    { wrote: 'tax.js' },
    { run: 'npm test', status: 1, output: '2 failing' },
    { from: 'agent', text: 'Two tests still fail.' },
  ].map((event) => ({ time: SESSION_TIME, ...event }));
  const log = project.write('../run-42.json', JSON.stringify({ id: 'run-42', folder: project.cwd, events }));

  const input = execFileSync(process.execPath, [project.write('../adapter.mjs', source), log], { env: project.env });

  assert.ok(source.split('\n').length <= 20);
  for (const line of input.toString().trim().split('\n')) assertFitsSchema('canonical-turn', JSON.parse(line));
  assert.equal(project.handoff(['build', '--source', '-'], { input }).status, 0);
  const { prompt } = project.carryOn('run-42', '--to', 'codex', '--dry-run', '--json').json();
  assert.match(prompt, /From my-agent[\s\S]*Add the tax helper[\s\S]*`npm test`[\s\S]*Files changed\n- `tax.js`/);
});
