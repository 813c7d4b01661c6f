import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { commitFiles } from '../../support/repository.ts';
import { createProject } from '../project.ts';

/** `main` and `side` have each changed `tax.js` twice. */
function createFork(t) {
  const project = createProject(t);
  project.git(['switch', '--create', 'side']);
  for (const rate of [1, 2]) commitFiles(project, { 'tax.js': `rate = ${rate}\n` });
  project.git(['switch', 'main']);
  for (const rate of [3, 4]) commitFiles(project, { 'tax.js': `rate = ${rate}\n` });
  return {
    ...project,
    conflict: (args: string[], cwd = project.cwd) => assert.throws(() => project.git(args, { cwd })),
    state: (...args: string[]) => project.carryOn('aaaa', ...args).stdout.split('# The repository now\n')[1],
  };
}

const ONE_CONFLICT = /Conflicts are unresolved in 1 file\. Uncommitted:\n- in conflict `tax\.js`\n\n/;

for (const [line, said] of [
  ['merge side', /A `git merge` of commit `\w{12}` is under way; `git merge --continue`/],
  ['rebase side', /on no branch.* A `git rebase` of branch `main` is under way/],
  ['rebase --apply side', /A `git rebase` of branch `main` is under way/],
  ['cherry-pick side', /A `git cherry-pick` of commit `\w{12}` is under way/],
  ['revert main~1', /A `git revert` of commit `\w{12}` is under way/],
] as const) {
  test(`the prompt tells of "git ${line}" and its conflict`, (t) => {
    const fork = createFork(t);
    fork.conflict(line.split(' '));
    const state = fork.state();
    assert.match(state, said);
    assert.match(state, ONE_CONFLICT);
    assert.doesNotMatch(state, /detached HEAD/);
    fork.git([line.split(' ')[0], '--abort']);
    assert.doesNotMatch(fork.state(), /under way|conflict/i);
  });
}

test('the prompt tells of an am, and of a bisect around it', (t) => {
  const fork = createFork(t);
  const patch = fork.write(
    path.join(fork.folder, 'patch'),
    `${fork.git(['format-patch', '-1', '--stdout', 'side'])}\n`,
  );
  fork.git(['bisect', 'start']);
  fork.conflict(['am', patch]);
  assert.match(fork.state(), /A `git am` is under way.* A `git bisect` is under way.* Nothing is uncommitted\./);
});

test('picking is still under way after one commit of several was settled by hand', (t) => {
  const fork = createFork(t);
  fork.conflict(['cherry-pick', 'side~1', 'side']);
  commitFiles(fork, { 'tax.js': 'rate = 5\n' });
  assert.match(fork.state(), /A `git cherry-pick` is under way.* Nothing is uncommitted\./);
});

test('a conflict needs no operation', (t) => {
  const fork = createFork(t);
  fork.write('tax.js', 'rate = 5\n');
  fork.git(['stash']);
  commitFiles(fork, { 'tax.js': 'rate = 6\n' });
  fork.conflict(['stash', 'pop']);
  assert.match(fork.state(), ONE_CONFLICT);
  assert.doesNotMatch(fork.state(), /under way/);
});

test("a linked worktree's merge is its own", (t) => {
  const fork = createFork(t);
  const linked = path.join(fork.folder, 'linked');
  fork.git(['worktree', 'add', linked, 'side']);
  fork.conflict(['merge', 'main'], linked);
  assert.match(fork.state('--cwd', linked), /A `git merge` of commit/);
  assert.match(fork.state('--cwd', linked), ONE_CONFLICT);
  assert.doesNotMatch(fork.state(), /under way|conflict/i);
});
