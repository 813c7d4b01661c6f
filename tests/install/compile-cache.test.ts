import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { initRepository } from '../support/repository.ts';
import { createMachine, SKILL } from './machine.ts';

const COPY = `.claude/skills/${SKILL}`;
const CACHED = 'dist/compile-cache/v22/0a1b';

test('what Node has compiled is not copied, and goes with the files that it was made of', (t) => {
  const { at, write, kit, release } = createMachine(t);
  release('0.0.1', { 'dist/bundles/old.cjs': '', [CACHED]: 'compiled' }).kit('--harness', 'claude');
  assert.equal(fs.existsSync(at(COPY, CACHED)), false);

  write(`${COPY}/${CACHED}`, 'compiled');
  kit('update');
  assert.equal(fs.existsSync(at(COPY, CACHED)), false);

  write(`${COPY}/${CACHED}`, 'compiled');
  kit('remove');
  assert.equal(fs.existsSync(at(COPY)), false);
});

test("git ignores it in a project's copy", (t) => {
  const { sandbox, kit } = createMachine(t);
  initRepository(sandbox);
  kit('--project', '--harness', 'claude');
  sandbox.write(`${COPY}/${CACHED}`, 'compiled');
  const untracked = sandbox.git(['ls-files', '--others', '--exclude-standard']);
  assert.match(untracked, /dist\/handoff\.cjs/);
  assert.doesNotMatch(untracked, /compile-cache/);
});
