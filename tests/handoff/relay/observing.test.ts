import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { waitsForTheUser } from '../../../tools/handoff/prose/questions.ts';
import { changesSince, readTreeState } from '../../../tools/handoff/relay/leg/tree-state.ts';
import { commitFiles, initRepository } from '../../support/repository.ts';
import { createSandbox } from '../../support/sandbox.ts';

test('changes go by content, across commits, and leave out what was uncommitted before', (t) => {
  const sandbox = createSandbox(t);
  initRepository(sandbox);
  commitFiles(sandbox, { restored: 'old', moved: 'A text that stays the same.', committed: 'old' });
  for (const name of ['restored', 'committed', 'untouched', 'dropped']) sandbox.write(name, 'uncommitted');
  const before = readTreeState(sandbox.surroundings);
  assert.deepEqual(changesSince(sandbox.surroundings, [before]), [{ files: [], omitted: 0, committed: false }]);

  sandbox.write('restored', 'old');
  fs.rmSync(path.join(sandbox.cwd, 'dropped'));
  sandbox.git(['mv', 'moved', 'new']);
  sandbox.git(['commit', '--all', '--message', 'Work']);

  const [{ files, committed }] = changesSince(sandbox.surroundings, [before]);
  assert.deepEqual(
    [committed, files.map((file) => `${file.status} ${file.path}`)],
    [true, ['deleted dropped', 'deleted moved', 'added new', 'modified restored']],
  );
});

test('a question that holds up the work is told from an offer of more', () => {
  for (const reply of [
    'There are two schemas. Should I drop the old table?',
    'Which database do you want?\n\n1. Postgres\n2. SQLite',
    'Two things first:\n- Is the rate per country?\n- Do we round up?',
    'The first half is in. **Shall I proceed with the rest?**',
    'Which store do you prefer?\n\n- Redis\n- A file\n\nI would take a file.',
    'Want me to keep the old column, or drop it?',
    'Should the rate be:\nA) Per country\nB) Something else?',
    'Please confirm that the column may go.',
    '要删除旧表吗？',
  ])
    assert.ok(waitsForTheUser(reply, true), reply);
  for (const reply of [
    'Done. Want me to commit it?',
    '## What changed?\n- The rate is a number.',
    'All tests pass. Is there anything else?',
    'Why did it fail? The rate was a string.\n\nIt is a number now.',
    'The field is now `rate?`, and the dialog says "Are you sure?"',
    'Done:\n```ts\nconst rate = given ?\n```',
    'Done. If it matters, tell me which name you prefer.',
    '',
  ])
    assert.ok(!waitsForTheUser(reply, true), reply);
  assert.ok(waitsForTheUser('The rate is a string. Want me to fix it?', false));
});
