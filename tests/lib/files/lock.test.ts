import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { tryLock, withLock } from '../../../tools/lib/files/lock.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { backdate, MARKS } from './marks.ts';

function lockFolder(t: TestContext, claimedBy?: string) {
  const { cwd, write } = createSandbox(t);
  if (claimedBy) write(`lock/${claimedBy}`, '');
  return path.join(cwd, 'lock');
}

function isFree(folder: string) {
  const lock = tryLock(folder);
  lock?.release();
  return lock !== undefined;
}

test('a held lock keeps out even its own process, and leaves nothing once released', (t) => {
  const folder = lockFolder(t);
  assert.equal(
    withLock(folder, () => isFree(folder)),
    false,
  );
  assert.equal(fs.existsSync(folder), false);
});

test('work that throws releases the lock', (t) => {
  const folder = lockFolder(t);
  assert.throws(() => withLock(folder, () => assert.fail('In the work')), /In the work/);
  assert.equal(isFree(folder), true);
});

test('a wait that runs out names the lock, and the work is not done', (t) => {
  const folder = lockFolder(t, MARKS.living);
  assert.throws(() => withLock(folder, assert.fail, 20), { code: 'io', message: /still holds .*lock after 0\.02 s/ });
  assert.deepEqual(fs.readdirSync(folder), [MARKS.living]);
});

test("a dead process's lock is taken over", (t) => {
  const folder = lockFolder(t, MARKS.dead);
  assert.equal(isFree(folder), true);
  assert.equal(fs.existsSync(folder), false);
});

test('so is one whose process id has gone to another', { skip: process.platform !== 'linux' && 'needs /proc' }, (t) => {
  assert.equal(isFree(lockFolder(t, MARKS.superseded)), true);
});

test('a holder in another container keeps the lock until it has been silent for a minute', (t) => {
  const folder = lockFolder(t, MARKS.unseen);
  assert.equal(isFree(folder), false);
  backdate(path.join(folder, MARKS.unseen), 61);
  assert.equal(isFree(folder), true);
});

test('long synchronous work shows that it lives', (t) => {
  const folder = lockFolder(t);
  withLock(folder, (lock) => {
    const claim = path.join(folder, fs.readdirSync(folder)[0]);
    backdate(claim, 3_600);
    const later = Date.now() + 10_000;
    t.mock.method(Date, 'now', () => later);
    lock.keepAlive();
    assert.ok(later - fs.statSync(claim).mtimeMs < 60_000);
  });
});

test('a file in the place of the lock is an error at once, not a wait', (t) => {
  const folder = lockFolder(t);
  fs.writeFileSync(folder, '');
  assert.throws(() => tryLock(folder), { code: 'EEXIST' });
});

test("a file manager's own file is no claim", (t) => {
  assert.equal(isFree(lockFolder(t, '.DS_Store')), true);
});
