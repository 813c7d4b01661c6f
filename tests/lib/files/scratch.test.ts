import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { isScratchName, scratchPath } from '../../../tools/lib/files/scratch.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { backdate, MARKS } from './marks.ts';

test('only what a dead or long unseen process left is removed', (t) => {
  const { cwd, write } = createSandbox(t);
  const kept = [`.a.${MARKS.living}.tmp`, `.b.${MARKS.unseen}.tmp`, '.notes.1.2.3.4.tmp', `c.${MARKS.dead}.tmp`];
  for (const name of kept) write(name, '');
  write(`.file.${MARKS.dead}.tmp`, '');
  write(`.folder.${MARKS.dead}.tmp/inside`, '');
  backdate(write(`.old.${MARKS.unseen}.tmp`, ''), 25 * 3_600);
  scratchPath(cwd, 'new');
  assert.deepEqual(fs.readdirSync(cwd).sort(), kept);
});

test('a link is removed, and not what it points at', (t) => {
  const { cwd, home, write } = createSandbox(t);
  const diary = write(path.join(home, 'diary.txt'), '');
  fs.symlinkSync(home, path.join(cwd, `.link.${MARKS.dead}.tmp`));
  scratchPath(cwd, 'new');
  assert.deepEqual(fs.readdirSync(cwd), []);
  assert.ok(fs.existsSync(diary));
});

test('each purpose has its own place, whose name fits the file system', (t) => {
  const { cwd } = createSandbox(t);
  assert.equal(scratchPath(cwd, 'one'), scratchPath(cwd, 'one'));
  assert.notEqual(scratchPath(cwd, 'one'), scratchPath(cwd, 'two'));
  const name = path.basename(scratchPath(cwd, '語'.repeat(85)));
  assert.ok(isScratchName(name) && Buffer.byteLength(name) <= 255);
});
