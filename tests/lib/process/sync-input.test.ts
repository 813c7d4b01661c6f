import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runProcessSync } from '../../../tools/lib/process/run-sync.ts';
import { createSandbox } from '../../support/sandbox.ts';

const INPUT = Buffer.from(Array.from({ length: 300_000 }, (_, index) => index % 251));
const ECHO = `const fs = require('fs');
  console.error(fs.fstatSync(0).isSocket());
  process.stdout.write(fs.readFileSync(0));
  process.exitCode = 3;`;

for (const temp of ['tmp', 'no-such-folder']) {
  test(`input arrives whole, and not through a socket, with the temp folder ${temp}`, (t) => {
    const { folder, surroundings } = createSandbox(t);
    const { TMPDIR } = process.env;
    t.after(() => (TMPDIR === undefined ? delete process.env.TMPDIR : Object.assign(process.env, { TMPDIR })));
    process.env.TMPDIR = `${folder}/${temp}`;
    const { exitCode, stdout, stderr } = runProcessSync(['node', '-e', ECHO], { surroundings, input: INPUT });
    assert.deepEqual([exitCode, stderr, stdout.equals(INPUT)], [3, 'false\n', true]);
  });
}
