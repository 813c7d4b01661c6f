import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { createDesk } from '../review/desk.ts';
import { connect, ERAS, storeSession } from './client.ts';

test('started in the home folder, it serves sessions and says how to name a project', async (t) => {
  const { sandbox } = createDesk(t);
  storeSession(sandbox, 'one', (log) => log.user('Count the items'));
  const { call, refused } = await connect(t, sandbox, { cwd: sandbox.home });
  assert.match(await call('list_sessions'), /^one /m);
  assert.match(await call('get_brief', { id: 'one' }), /Count the items/);
  await refused(/is no project.*handoff mcp DIR/, 'review_start');
  await refused(/is no project/, 'review_start', { folder: sandbox.cwd });
});

for (const era of ERAS) {
  test(`the client's roots stand in for the working folder (${era})`, async (t) => {
    const { sandbox, developer } = createDesk(t);
    const { id } = developer('start');
    let roots = [sandbox.home, sandbox.cwd];
    const { client, call, refused } = await connect(t, sandbox, { era, cwd: sandbox.home, roots: () => roots });
    assert.ok((await call('review_status')).startsWith(id));
    roots = [];
    if (era === 'handshake') await client.sendRootsListChanged();
    await refused(/is no project/, 'review_status');
  });
}

test('folders that the user names outrank the roots, and their worktrees are served too', async (t) => {
  const { sandbox, developer } = createDesk(t);
  const worktree = path.join(sandbox.folder, 'second');
  sandbox.git(['worktree', 'add', '--quiet', worktree]);
  sandbox.write(path.join(worktree, 'src/new.js'), 'export {};\n');
  const options = { era: 'handshake', cwd: sandbox.home, args: [sandbox.cwd], roots: () => [sandbox.folder] } as const;
  const { call, refused } = await connect(t, sandbox, options);
  await call('review_start', { folder: path.join(worktree, 'src') });
  assert.equal(developer('list')[0].worktree, worktree);
  await refused(/not a folder that is served/, 'review_list', { folder: sandbox.folder });
  assert.equal(sandbox.run('handoff', ['mcp', 'absent']).status, 2);
});

test("a folder outside any repository shows no repository's reviews", async (t) => {
  const { sandbox, developer } = createDesk(t);
  developer('start');
  const { refused } = await connect(t, sandbox, { cwd: sandbox.binFolder });
  for (const tool of ['review_list', 'review_next']) await refused(/is not inside a git repository/, tool);
});
