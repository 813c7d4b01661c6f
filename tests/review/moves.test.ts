// A review belongs to its repository, wherever the clone lies.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { commitFiles, initRepository } from '../support/repository.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { createDesk, FINDING } from './desk.ts';

test('a review goes on to its end after the folder has moved, twice', (t) => {
  const { sandbox, developer, reviewer, fail, folderOf } = createDesk(t);
  sandbox.provide('pwd');
  const { id } = developer('start', '--check', 'pwd');
  const [finding] = fail(FINDING);
  const moveTo = (from: string, name: string) => {
    fs.renameSync(from, path.join(sandbox.folder, name));
    return { cwd: path.join(sandbox.folder, name) };
  };

  const first = moveTo(sandbox.cwd, 'moved');
  const status = developer.expect(0, ['status'], first);
  assert.deepEqual([status.id, status.worktree, status.stale], [id, first.cwd, false]);
  assert.equal(developer.expect(0, ['start'], first).id, id);
  fs.appendFileSync(path.join(first.cwd, 'cart.js'), '// A discount.\n');
  const revised = developer.expect(0, ['revision', '--resolve', finding], first);
  assert.deepEqual([revised.round, revised.checks[0].output.trim()], [2, first.cwd]);

  const second = moveTo(first.cwd, 'moved again');
  assert.equal(reviewer.expect(0, ['next'], second).id, id);
  const { checkout } = reviewer.expect(0, ['claim', id], second);
  assert.match(fs.readFileSync(path.join(checkout, 'cart.js'), 'utf8'), /A discount/);
  reviewer.expect(0, ['pass', '--notes', 'Fine'], { cwd: checkout });
  assert.equal(developer.expect(0, ['complete'], second).status, 'completed');
  assert.deepEqual(developer.expect(0, ['verify'], second).warnings, []);
  assertFitsSchema('review-clone', JSON.parse(fs.readFileSync(path.join(folderOf(id), '../clone.json'), 'utf8')));
});

test('a linked worktree that has moved is known by its branch', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  const [before, after] = ['before', 'after'].map((name) => path.join(sandbox.folder, name));
  sandbox.git(['worktree', 'add', '-b', 'tax', before]);
  sandbox.write(path.join(before, 'tax.js'), 'export const rate = 0.2;\n');
  const { id } = developer.expect(0, ['start'], { cwd: before });
  reviewer('pass', id, '--notes', 'Fine');
  sandbox.git(['worktree', 'move', before, after]);
  assert.equal(developer.expect(0, ['complete'], { cwd: after }).worktree, after);
});

test("neither another repository nor a second clone takes a clone's reviews", (t) => {
  const { sandbox, developer } = createDesk(t);
  const { id } = developer('start');
  const [clone, moved] = ['clone', 'moved'].map((name) => path.join(sandbox.folder, name));
  sandbox.git(['clone', '--quiet', '.', clone]);
  assert.deepEqual(developer.expect(0, ['list'], { cwd: clone }), []);

  fs.renameSync(sandbox.cwd, moved);
  const other = createDesk(t).sandbox;
  fs.rmSync(path.join(other.cwd, '.git'), { recursive: true });
  initRepository(other);
  commitFiles(other, { 'other.txt': 'Another project\n' });
  assert.deepEqual(developer.expect(0, ['list'], { cwd: other.cwd }), []);
  assert.match(developer.expect(1, ['claim', id, '--as', 'rev'], { cwd: other.cwd }).message, /Run this in a clone/);

  assert.equal(developer.expect(0, ['list'], { cwd: moved }).length, 1);
  assert.deepEqual(developer.expect(0, ['list'], { cwd: clone }), []);
});
