import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { store } from '../../../tools/harnesses/dsh/store.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readStoredSessions } from '../../support/stored-sessions.ts';

test('each session lists once, in its highest generation, under DSH_HOME', (t) => {
  const { write, cwd, surroundings } = createSandbox(t);
  const files = [
    'a/session.jsonl.zstd',
    'a/session.v10.jsonl.zstd',
    'a/session.v4.jsonl.zstd',
    'a/session.v11.jsonl.tmp',
  ];
  for (const file of [...files, 'b~003A1/session.jsonl', 'c/notes.txt', '.DS_Store']) {
    write(`moved/sessions/--shop--/${file}`, '{}\n');
  }

  const listed = store.list({ ...surroundings, env: { DSH_HOME: path.join(cwd, 'moved') } }, assert.fail);

  assert.deepEqual(
    listed.map(({ id, location }) => `${id} ${path.basename(location)}`),
    ['a session.v10.jsonl.zstd', 'b:1 session.jsonl'],
  );
  assert.deepEqual(store.list(surroundings, assert.fail), []);
});

test("a sub-agent's log is found from its parent's, and no reader but this one claims the header", async (t) => {
  const { write, home, surroundings } = createSandbox(t);
  const put = (id: string, ...events: object[]) => {
    const lines = [{ type: 'session', version: 4, id, createdAt: 1, cwd: '/shop' }, ...events].map((e) =>
      JSON.stringify(e),
    );
    return write(`${home}/.dsh/sessions/--shop--/${id}/session.v4.jsonl`, `${lines.join('\n')}\n`);
  };
  const message = { toolCallId: 'c', content: [{ type: 'text', text: 'started subagent b' }] };
  put('a', { type: 'tool/call', data: { callId: 'c', name: 'subagent' } }, { type: 'tool/result', data: { message } });
  const source = put('b');

  const [parent] = await readStoredSessions('dsh', surroundings);

  assert.deepEqual([parent?.harness, parent?.turns.at(-1)?.subagent], ['dsh', { id: 'b', source }]);
});
