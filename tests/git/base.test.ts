import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { findRange } from '../../tools/git/base.ts';
import { requireRepository } from '../../tools/git/repository.ts';
import { commitFiles, initRepository } from '../support/repository.ts';
import { createSandbox } from '../support/sandbox.ts';

test('the later merge base wins, whichever of main and origin/main is behind', (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const [early, late] = [commitFiles(sandbox, { a: '1' }), commitFiles(sandbox, { a: '2' })];
  sandbox.git(['checkout', '-qb', 'feature']);
  const head = commitFiles(sandbox, { b: '1' });
  for (const [local, remote] of [
    [early, late],
    [late, early],
  ]) {
    sandbox.git(['update-ref', 'refs/heads/main', local]);
    sandbox.git(['update-ref', 'refs/remotes/origin/main', remote]);
    assert.deepEqual(findRange(repository), {
      base: late,
      head,
      reason: 'the later of the merge bases with main and origin/main',
    });
    assert.equal(findRange(repository, { base: 'main' }).base, late);
  }
  assert.deepEqual(findRange(repository, { base: 'origin/main' }), {
    base: early,
    head,
    reason: 'origin/main, as given',
  });
});

test("on the default branch the change is what has not been pushed; the remote's HEAD names that branch", (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  const [pushed, head] = [commitFiles(sandbox, { a: '1' }), commitFiles(sandbox, { a: '2' })];
  assert.equal(findRange(repository).base, head);
  sandbox.git(['branch', '-m', 'stable']);
  assert.throws(() => findRange(repository), { code: 'usage', message: /--base REF/ });
  assert.equal(findRange(repository, { withWorkingTree: true }).base, head);
  sandbox.git(['update-ref', 'refs/remotes/origin/stable', pushed]);
  sandbox.git(['symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/stable']);
  assert.deepEqual(findRange(repository), { base: pushed, head, reason: 'the merge base with origin/stable' });
});

test('a shallow clone is an error that names the cure', (t) => {
  const sandbox = createSandbox(t);
  initRepository(sandbox);
  commitFiles(sandbox, { a: '1' });
  sandbox.git(['checkout', '-qb', 'feature']);
  commitFiles(sandbox, { a: '2' });
  sandbox.git(['checkout', '-q', 'main']);
  for (const breadth of ['--single-branch', '--no-single-branch']) {
    const cwd = path.join(sandbox.folder, `clone${breadth}`);
    sandbox.git(['clone', '-q', '--depth=1', breadth, '-b', 'feature', `file://${sandbox.cwd}`, cwd]);
    const clone = requireRepository({ ...sandbox.surroundings, cwd });
    assert.throws(() => findRange(clone, { withWorkingTree: true }), {
      code: 'usage',
      message: /git fetch --unshallow/,
    });
  }
});

test('no commit means the empty tree, and a word that is no ref is never an option', (t) => {
  const sandbox = createSandbox(t);
  const repository = initRepository(sandbox);
  assert.equal(findRange(repository).base, '4b825dc642cb6eb9a060e54bf8d69288fbee4904');
  commitFiles(sandbox);
  for (const word of ['nope', '--output=x', 'a\nHEAD', '', 'HEAD~9']) {
    assert.throws(() => findRange(repository, { base: word }), { code: 'usage', message: /Unknown ref/ });
    assert.throws(() => findRange(repository, { head: word }), { code: 'usage', message: /Unknown ref/ });
  }
});
