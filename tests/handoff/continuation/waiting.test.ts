import assert from 'node:assert/strict';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { tryLock } from '../../../tools/lib/files/lock.ts';
import { lockNotices } from '../../../tools/lib/files/lock-notices.ts';
import { createStore, dialogue } from '../store.ts';

test('continue says whom it waits for, and then finds a handoff that was built anew in another project', async (t) => {
  const store = createStore(t);
  store.build(dialogue('The goal'), '--project', 'first');
  const source = store.write('session.jsonl', dialogue('The goal', 'A reply'));
  lockNotices.name = 'handoff build';
  const lock = tryLock(path.join(store.root, 'locks/s1'));
  const waiting = store.start('handoff', ['continue', 's1']);
  t.after(() => waiting.child.kill('SIGKILL'));
  await once(waiting.child.stderr, 'data');
  assert.match(waiting.output.stderr, new RegExp(`^Waiting for process ${process.pid} \\(handoff build\\)`));

  // What `remove` and `build` leave, had they both come before it to the lock.
  const other = createStore(t);
  other.succeed('build', '--source', source, '--project', 'second');
  const projects = path.join(store.root, 'projects');
  fs.rmSync(projects, { recursive: true });
  fs.renameSync(path.join(other.root, 'projects'), projects);
  lock.release();

  assert.equal((await waiting.ended).status, 0);
  assert.deepEqual(fs.readdirSync(projects), ['second']);
});
