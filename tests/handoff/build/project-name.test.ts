import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { projectOfFolder } from '../../../tools/handoff/build/project-name.ts';
import { jsonLines } from '../../support/claude-log.ts';
import { createSandbox } from '../../support/sandbox.ts';

test('a worktree that is gone is known by its path', () => {
  for (const folder of [
    '/gone/shop',
    '/gone/shop/.worktrees/2',
    '/gone/shop/.worktrees/ann/tax',
    '/gone/shop/.claude/worktrees/x',
    '/gone/shop/worktrees/x',
    '/gone/shop.worktrees/x',
    '/gone/shop__worktrees/x',
    '/gone/conductor/workspaces/shop/oslo',
    'Q:\\gone\\shop\\.worktrees\\2',
    '/gone/.tool/worktrees/a1/shop',
    '/home/gone/worktrees/shop',
    '/home/gone/.worktrees/shop',
  ]) {
    assert.equal(projectOfFolder(folder), 'shop', folder);
  }
});

test('a folder that exists is judged by git, whatever its path', (t) => {
  const sandbox = createSandbox(t);
  const at = (folder: string) => path.join(sandbox.home, folder);
  sandbox.git(['init', '-q', at('shop')]);
  sandbox.git(['-C', at('shop'), 'commit', '-q', '--allow-empty', '-m', 'Start']);
  sandbox.git(['-C', at('shop'), 'worktree', 'add', '-q', at('tax')]);
  sandbox.git(['init', '-q', at('shop/worktrees/own')]);
  assert.deepEqual([projectOfFolder(at('tax')), projectOfFolder(at('shop/worktrees/own'))], ['shop', 'own']);
});

test("a handoff that was filed under its worktree's name grows there", (t) => {
  const sandbox = createSandbox(t);
  const cwd = path.join(sandbox.home, 'tax');
  const build = (session: string, ...texts: string[]) => {
    const input = jsonLines(texts.map((text) => ({ session, cwd, role: 'user', text })));
    const { project, turns } = JSON.parse(
      sandbox.run('handoff', ['build', '--source', '-', '--json'], { input }).stdout,
    );
    return [project, turns];
  };
  assert.deepEqual(build('old', 'One.'), ['tax', 1]);
  sandbox.write(path.join(cwd, '.git'), 'gitdir: ../shop/.git/worktrees/tax\n');
  assert.deepEqual(
    [build('old', 'One.', 'Two.'), build('new', 'One.')],
    [
      ['tax', 2],
      ['shop', 1],
    ],
  );
});
