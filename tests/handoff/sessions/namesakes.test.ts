// One id in two harnesses is two sessions.
import assert from 'node:assert/strict';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { findHome } from '../../../tools/lib/handoff-root.ts';
import { describeHandoff } from '../../../tools/panel/handoffs/detail.ts';
import { listConversations } from '../../../tools/panel/handoffs/listing.ts';
import { jsonLines } from '../../support/claude-log.ts';
import { runInProcess } from '../../support/in-process.ts';
import { createProject, GOAL } from '../project.ts';

const OTHER_GOAL = 'Repaint the pier map.';

/** Claude Code's session `aaaa`, and an older one of pi's with that id. */
function createNamesakes(t: TestContext) {
  const project = createProject(t);
  const timestamp = '2026-01-05T09:00:00.000Z';
  const rows = [
    { type: 'session', version: 3, id: 'aaaa', timestamp, cwd: project.cwd },
    { type: 'message', id: '1', parentId: null, timestamp, message: { role: 'user', content: OTHER_GOAL } },
  ];
  const file = path.join(project.home, '.pi/agent/sessions/shop/2026-01-05T09-00-00-000Z_aaaa.jsonl');
  project.write(file, jsonLines(rows));
  const run = (...words: string[]) => runInProcess(project, words);
  const json = async (...words: string[]) => (await run(...words, '--json')).json();
  const stored = async () => (await json('list')).map(({ id, harness }) => `${harness} ${id}`).sort();
  return { ...project, file, run, json, stored };
}

test('both are listed, captured and shown, and the first keeps the plain id', async (t) => {
  const { run, json, stored } = createNamesakes(t);
  const listed = async () => (await json('sessions')).map(({ id, reference, captured }) => [id, reference, captured]);
  assert.deepEqual(await listed(), [
    ['aaaa', 'claude-code:aaaa', false],
    ['aaaa', 'pi:aaaa', false],
  ]);

  assert.equal((await json('capture')).built.length, 2);

  assert.deepEqual(await stored(), ['claude-code aaaa', 'pi pi:aaaa']);
  assert.deepEqual(await listed(), [
    ['aaaa', 'aaaa', true],
    ['aaaa', 'pi:aaaa', true],
  ]);
  assert.equal((await json('capture')).unchanged, 2);
  for (const [reference, goal] of [
    ['aaaa', GOAL],
    ['claude-code:aa', GOAL],
    ['pi:aaaa', OTHER_GOAL],
    ['pi:aa', OTHER_GOAL],
  ]) {
    for (const verb of ['show', 'continue'])
      assert.ok((await run(verb, reference)).stdout.includes(goal), `${verb} ${reference}`);
  }
  assert.equal((await run('verify', '--all')).status, 0);
});

test('the id alone is ambiguous until a handoff has it, and that handoff keeps it', async (t) => {
  const { run, json, stored, source } = createNamesakes(t);
  for (const verb of ['build', 'continue']) {
    const { status, stderr } = await run(verb, 'aaaa');
    assert.equal(status, 3);
    assert.match(stderr, /claude-code:aaaa[\s\S]*pi:aaaa/);
  }

  await run('build', 'pi:aaaa');
  await run('build', '--source', source);

  assert.deepEqual(await stored(), ['claude-code claude-code:aaaa', 'pi aaaa']);
  assert.equal((await json('build', 'aaaa')).harness, 'pi');
  assert.equal((await json('capture')).unchanged, 2);
});

test('two that were stored under the plain id, in two projects, both keep it', async (t) => {
  const { run, json, stored, source, file } = createNamesakes(t);
  await run('build', '--source', source, '--session', 'aaaa', '--project', 'one');
  await run('build', '--source', file, '--session', 'aaaa', '--project', 'two');

  assert.equal((await json('capture')).unchanged, 2);
  assert.ok((await run('continue', 'two/aaaa')).stdout.includes(OTHER_GOAL));
  assert.deepEqual(await stored(), ['claude-code aaaa', 'pi aaaa']);
});

test('removing one neither hides the other nor brings itself back', async (t) => {
  const { run, json, stored } = createNamesakes(t);
  await run('build', 'claude:aaaa');
  await run('remove', 'aaaa');

  assert.equal((await json('capture')).removed, 1);
  assert.deepEqual(await stored(), ['pi pi:aaaa']);
});

test('the panel links to each', async (t) => {
  const { run, surroundings } = createNamesakes(t);
  const home = findHome(surroundings);
  for (const words of [['sessions'], ['build', 'pi:aaaa'], ['capture']]) {
    await run(...words);
    const { conversations } = await listConversations(home, { scope: 'all' });
    const opened = await Promise.all(conversations.map(({ reference }) => describeHandoff(home, { id: reference })));
    assert.deepEqual(opened.map(({ title }) => title).sort(), [GOAL, OTHER_GOAL], words.join(' '));
  }
});
