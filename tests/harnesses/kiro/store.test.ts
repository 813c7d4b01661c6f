import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { databaseFile, editorFolders } from '../../../tools/harnesses/kiro/folders.ts';
import { format } from '../../../tools/harnesses/kiro/format.ts';
import { store } from '../../../tools/harnesses/kiro/store.ts';
import { jsonLines } from '../../support/claude-log.ts';
import { fingerprint, needsSqlite3, runSql } from '../../support/database.ts';
import { runInProcess } from '../../support/in-process.ts';
import { assertEndsAgree } from '../../support/listing.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';
import { event, prompt, reply, toolUse } from './records.ts';
import { PAGE_BYTES, TOKEN, writeDatabase, writeEditorStores } from './stores.ts';

function createDatabase(t: TestContext) {
  const sandbox = createSandbox(t);
  return { ...sandbox, file: writeDatabase(sandbox) };
}

test('both tables of the database are read, and their ends agree with the whole', needsSqlite3, async (t) => {
  const { surroundings, cwd } = createDatabase(t);

  const sessions = await readStoredSessions('kiro', surroundings);

  assert.deepEqual(
    sessions.map(({ id, cwd }) => [id, cwd]),
    [
      ['new', cwd],
      ['old', '/blog'],
    ],
  );
  const { turns } = sessions[1];
  assert.deepEqual(
    [textsOf(turns, 'summary'), textsOf(turns, 'prompt')],
    [['So far.'], ['Fix it.', 'Leave the test alone.']],
  );
  assert.deepEqual(
    turns.filter(({ kind }) => kind === 'result').map(({ exitCode, failed }) => exitCode ?? failed),
    [undefined, 1, true],
  );
  for (const { stored } of sessions) assertEndsAgree(format, stored);
});

test("the login's tables are never read, and the database is neither changed nor copied", needsSqlite3, async (t) => {
  const project = createDatabase(t);
  // The second and third pages are those tables. With their headers ruined, any query that touches them fails.
  const bytes = fs.readFileSync(project.file);
  for (const page of [1, 2]) bytes.fill(0xff, page * PAGE_BYTES, page * PAGE_BYTES + 8);
  fs.writeFileSync(project.file, bytes);
  for (const table of ['auth_kv', 'state'])
    assert.throws(() => runSql(project.file, `SELECT * FROM ${table};`), /malformed/);
  const before = fingerprint(path.dirname(project.file));

  const capture = await runInProcess(project, ['capture', '--all', '--json']);

  assert.deepEqual([capture.json().built.length, capture.stderr], [2, '']);
  assert.deepEqual(store.unknownParts?.(project.surroundings), []);
  assert.deepEqual(fingerprint(path.dirname(project.file)), before);
  const files = (fs.readdirSync(project.folder, { recursive: true }) as string[]).map((name) =>
    path.join(project.folder, name),
  );
  assert.deepEqual(
    files.filter((file) => fs.lstatSync(file).isFile() && fs.readFileSync(file).includes(TOKEN)),
    [project.file],
  );
});

test('a new table and a new kind of log are named', needsSqlite3, (t) => {
  const { file, write, home, surroundings } = createDatabase(t);
  runSql(file, 'CREATE TABLE conversations_v3 (value); INSERT INTO conversations_v3 VALUES (1);');
  write(`${home}/.kiro/sessions/w/sess_1/messages.db`, 'x');
  assert.deepEqual(store.unknownParts?.(surroundings), ['files named "messages.db"', 'the table "conversations_v3"']);
});

test('each kind of log is described by the file beside it, and its ends agree with the whole', async (t) => {
  const { write, cwd, surroundings } = createSandbox(t);
  const add = (log: string, records: object[], header: string, fields: object) => {
    write(`moved/sessions/${header}`, JSON.stringify(fields));
    write(`moved/sessions/${log}`, jsonLines(records));
  };
  const long = 'x'.repeat(6000);
  const entries = () => [prompt('Two.'), ...toolUse('shell', { command: 'ls' }, long), reply('Done.')];
  const events = (toolCallId: string) => [
    event('user', { content: 'Three.' }),
    event('tool_call', { toolCallId }),
    event('tool_result', { toolCallId, content: long }),
    event('assistant', { content: 'Done.' }),
    event('turn_end'),
  ];
  add('cli/two.jsonl', [1, 2, 3, 4].flatMap(entries), 'cli/two.json', {
    cwd: '/two',
    title: 'Second',
    session_created_reason: 'subagent',
  });
  add('cli/child.jsonl', entries(), 'cli/child.json', { parent_session_id: 'two', session_created_reason: 'subagent' });
  add('w/sess_3/messages.jsonl', ['a', 'b', 'c', 'd'].flatMap(events), 'w/sess_3/session.json', {
    workspacePaths: ['/three'],
    title: 'Third',
  });
  add('w/sess_flat/messages.jsonl', [{ role: 'user', content: 'Flat.' }], 'w/sess_flat/session.json', {
    schemaVersion: '1.0.0',
  });

  const sessions = await readStoredSessions('kiro', {
    ...surroundings,
    env: { ...surroundings.env, KIRO_HOME: `${cwd}/moved` },
  });

  assert.deepEqual(
    Object.fromEntries(
      sessions.map(({ id, cwd, title, parentSession, turns }) => [
        id,
        [cwd, title, parentSession, turns[0].text].filter(Boolean),
      ]),
    ),
    {
      two: ['/two', 'Second', 'Two.'],
      child: ['two', 'Two.'],
      sess_3: ['/three', 'Third', 'Three.'],
      sess_flat: ['Flat.'],
    },
  );
  // Only the prompts of engine 2 have times, and a listing that sees none goes by the file's.
  for (const { stored, id } of sessions) assertEndsAgree(format, stored, { withTimes: id?.startsWith('sess_') });
});

test("the editor's first stores: a session with its runs, one whose run is gone, and a chat", async (t) => {
  const sandbox = createSandbox(t);
  writeEditorStores(sandbox);

  const sessions = await readStoredSessions('kiro', sandbox.surroundings);

  const [kept, lost, chat] = ['kept', 'lost', 'chat'].map((wanted) => sessions.find(({ id }) => id === wanted));
  assert.deepEqual(
    kept.turns.map(({ kind, exitCode, failed, ending }) => exitCode ?? failed ?? ending ?? kind),
    ['prompt', 'call', true, 'call', 1, 'message', 'interrupted'],
  );
  assert.match(lost.warnings[0], /work is left out/);
  assert.deepEqual(
    chat.turns.map(({ text }) => text),
    ['Why?', 'Because.'],
  );
  assert.deepEqual([chat.stored.ranIn('/shop'), chat.stored.ranIn('/blog')], [true, false]);
  for (const { stored } of sessions) assertEndsAgree(format, stored);
});

test('the stores of macOS and Windows', () => {
  const placesOn = (platform: NodeJS.Platform, env: Record<string, string>) =>
    [databaseFile, editorFolders].flatMap((place) => place({ cwd: '/', env, platform }));
  const editor = 'Kiro/User/globalStorage/kiro.kiroagent';
  assert.deepEqual(placesOn('darwin', { HOME: '/u' }), [
    '/u/Library/Application Support/kiro-cli/data.sqlite3',
    `/u/Library/Application Support/${editor}`,
  ]);
  assert.deepEqual(placesOn('win32', { USERPROFILE: '/u', APPDATA: '/roaming' }), [
    '/u/AppData/Local/kiro-cli/data.sqlite3',
    `/roaming/${editor}`,
  ]);
});
