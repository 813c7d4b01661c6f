import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { renameIntoPlace, writeFileAtomic } from '../../../tools/lib/files/atomic-write.ts';
import { contentsOf } from '../../support/repository.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { MARKS } from './marks.ts';

const refusal = (code: string) => () => {
  throw Object.assign(new Error(code), { code, syscall: 'test' });
};

test('the file is replaced by a private one, and a reader that has it open still sees the old', (t) => {
  const { cwd, write } = createSandbox(t);
  const file = write('file', 'old');
  write(`.file.${MARKS.dead}.tmp`, 'left by a kill');
  const reader = fs.openSync(file, 'r');
  t.after(() => fs.closeSync(reader));
  writeFileAtomic(file, 'new');
  assert.equal(fs.readFileSync(reader, 'utf8'), 'old');
  assert.deepEqual(contentsOf(cwd), { file: 'new' });
  assert.equal(fs.statSync(file).mode & 0o777, 0o600);
});

test('the content is on disk before the rename, and the rename before the return', (t) => {
  const steps: string[] = [];
  t.mock.method(fs, 'fsyncSync', (descriptor) => steps.push(fs.fstatSync(descriptor).isFile() ? 'file' : 'folder'));
  t.mock.method(fs, 'renameSync', () => steps.push('rename'));
  writeFileAtomic(path.join(createSandbox(t).cwd, 'file'), 'new');
  assert.deepEqual(steps, ['file', 'rename', 'folder']);
});

for (const step of ['writeFileSync', 'fsyncSync', 'renameSync'] as const) {
  test(`a failure of ${step} names the file, and leaves only the old one`, (t) => {
    const { cwd, write } = createSandbox(t);
    const file = write('file', 'old');
    t.mock.method(fs, step, refusal('ENOSPC'));
    assert.throws(() => writeFileAtomic(file, 'new'), { code: 'ENOSPC', path: file });
    assert.deepEqual(contentsOf(cwd), { file: 'old' });
  });
}

test('a rename that is refused for a moment, as on Windows, is tried again, but not for ever', (t) => {
  const { cwd, write } = createSandbox(t);
  const [from, to] = [write('from', 'new'), write('to', 'old')];
  t.mock.method(fs, 'renameSync', refusal('EBUSY'), { times: 3 });
  renameIntoPlace(from, to);
  assert.deepEqual(contentsOf(cwd), { to: 'new' });
  t.mock.method(fs, 'renameSync', refusal('EPERM'));
  assert.throws(() => renameIntoPlace(to, from), { code: 'EPERM' });
});
