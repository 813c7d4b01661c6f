import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { INSTALL } from '../../../tools/install/verbs.ts';
import { needsSqlite3, runSql } from '../../support/database.ts';
import { runInProcess } from '../../support/in-process.ts';
import { workIn } from '../../support/tool-work.ts';
import { chatRows, createCursor, said, user } from './chats.ts';
import { asked, line, OPENING, ran, reply, text, used } from './cli-messages.ts';

test("the CLI's database gives words, commands, edits and reports", needsSqlite3, async (t) => {
  const { saveCliChat, sessions } = createCursor(t);
  const questions = [
    { id: 'a', prompt: 'Which rate?', options: [{ id: 'usual', label: '19%' }] },
    { id: 'b', prompt: 'More?' },
    { id: 'c' },
  ];
  const answers =
    'User questions responses:\nQuestion a: Selected option(s) usual\nQuestion b: Keep\ncents.\nQuestion c: No answer provided';
  saveCliChat('aaaa', [
    ...[...OPENING, asked('Fix it.'), ...ran('npm test', 1, '1 failing\n')],
    ...used('AskQuestion', { questions }, answers),
    ...used('StrReplace', { path: '/shop/a.js' }, 'Not found.', true),
    ...used('ApplyPatch', '*** Begin Patch\n*** Update File: /shop/b.js\n*** End Patch', 'Done.'),
    ...used('Task', { description: 'Search' }, 'It is in b.js.'),
    ...used('Shell', { command: 'make' }, 'Started.\nOutput will be written to /h/terminals/7.txt. Go on.'),
    ...used('Read', { path: '/h/terminals/7.txt' }, '     1|built\n     2|---\n     3|exit_code: 2\n     4|---'),
    {
      role: 'user',
      content: '<system_notification>It ended.</system_notification>\n<user_query>Tell the user.</user_query>',
    },
    reply('Fixed.'),
  ]);

  const [{ turns, lines, ofKind, description }] = await sessions();

  assert.deepEqual(workIn(turns), [
    'npm test => 1',
    'edit /shop/a.js => failed',
    'edit /shop/b.js => ended',
    'make => running 2',
  ]);
  assert.equal(ofKind('result')[0].text, '1 failing\n');
  assert.deepEqual(
    lines.filter((each) => /^(?:prompt|answer)/.test(each)),
    ['prompt: Fix it.', 'answer: Asked: Which rate?\nAnswered: 19%', 'answer: Asked: More?\nAnswered: Keep\ncents.'],
  );
  assert.deepEqual(
    turns.flatMap(({ report }) => report ?? []),
    [{ task: 'Search' }],
  );
  assert.deepEqual([description.title, description.cwd, description.ending], ['Fix it.', '/shop', 'finished']);
});

test(
  'what was said before a compaction is kept, and the transcript tells of a usage limit',
  needsSqlite3,
  async (t) => {
    const { saveCliChat, saveTranscript, sessions } = createCursor(t);
    const summary = { role: 'user', content: 'So far.', providerOptions: { cursor: { isSummary: true } } };
    saveCliChat('aaaa', [...OPENING, summary, asked('Go on.')], { archived: [asked('Never push.'), reply('Noted.')] });
    saveTranscript('aaaa', [{ type: 'turn_ended', status: 'error', error: 'You are out of usage.' }]);

    const [{ lines, ending }, ...others] = await sessions();

    assert.deepEqual(lines, [
      'prompt: Never push.',
      'message: Noted.',
      'summary: So far.',
      'prompt: Go on.',
      'notice: You are out of usage.',
    ]);
    assert.deepEqual([ending, others], ['rate_limit', []]);
  },
);

test(
  'a chat is found by the hash of its folder, and one in a form that is not known is named',
  needsSqlite3,
  async (t) => {
    const cursor = createCursor(t);
    const file = cursor.saveCliChat('here', [asked('Fix it.')], { ranIn: cursor.cwd });
    cursor.saveCliChat('away', [asked('Fix it.')]);
    cursor.saveCliChat('child', [asked('Search.')], {
      ranIn: cursor.cwd,
      meta: { subagentInfo: { parentAgentId: 'here' } },
    });
    const list = () => runInProcess(cursor, ['sessions', '--json']);
    assert.deepEqual(
      (await list()).json().map(({ id }) => id),
      ['here'],
    );

    runSql(file, "UPDATE blobs SET data = x'5001';");
    cursor.write(path.join(path.dirname(file), 'turns.db'), 'x');

    assert.match((await list()).stderr, /does not list its messages in the way.*"turns\.db"/s);
  },
);

test('a transcript alone gives edits and todos, says what it lacks, and passes no gate', async (t) => {
  const cursor = createCursor(t);
  const use = (name, input) => ({ type: 'tool_use', name, input });
  const steps = [
    use('Write', { path: `${cursor.cwd}/a.js` }),
    use('TodoWrite', { todos: [{ id: '1', content: 'Fix', status: 'completed' }] }),
    use('Shell', { command: 'tsc' }),
  ];
  const rows = [
    asked('Fix it.'),
    { role: 'assistant', content: [text('[REDACTED]'), ...steps] },
    reply('Fixed.\n\n[REDACTED]'),
  ];
  const slug = cursor.cwd.slice(1).replace(/\W+/g, '-');
  cursor.saveTranscript('aaaa', [...rows.map(line), { type: 'turn_ended', status: 'success' }], slug);

  await runInProcess(cursor, ['capture']);
  const { filesChanged, todos, finalText, warnings, cwd } = (
    await runInProcess(cursor, ['show', 'aaaa', '--json'])
  ).json();

  assert.deepEqual(
    [filesChanged[0].path, todos[0].status, finalText, cwd],
    ['a.js', 'completed', 'Fixed.', cursor.cwd],
  );
  assert.match(warnings.join(), /has no tool's result/);
  assert.equal((await runInProcess(cursor, ['gate', 'aaaa'])).status, 1);
  assert.equal((await cursor.sessions())[0].ending, 'finished');
});

test("the editor's own record of a chat wins over its transcript", needsSqlite3, async (t) => {
  const { put, saveTranscript, sessions } = createCursor(t);
  saveTranscript('aaaa', [line(asked('The copy.'))]);
  put(chatRows('aaaa', [user('The record.'), said('Fixed.')]));

  assert.deepEqual(
    (await sessions()).map(({ lines }) => lines[0]),
    ['prompt: The record.'],
  );
});

test('it is handed a prompt by hand, and takes the skill and the MCP server', async (t) => {
  const cursor = createCursor(t);
  await runInProcess(cursor, [
    'build',
    '--source',
    cursor.saveTranscript('aaaa', [asked('Fix it.'), reply('Fixed.')].map(line)),
  ]);

  const { stdout, stderr } = await runInProcess(cursor, ['continue', 'aaaa', '--to', 'cursor']);
  await runInProcess(cursor, ['install', '--harness', 'cursor', '--mcp'], INSTALL);

  assert.match(stderr, /in Cursor and start a new Agent chat/);
  assert.match(stdout, /^\[handoff-continue from=aaaa .*harness=cursor/);
  const { mcpServers } = JSON.parse(fs.readFileSync(path.join(cursor.home, '.cursor/mcp.json'), 'utf8'));
  assert.ok(JSON.stringify(mcpServers['handoff-kit']).includes(path.join(cursor.home, '.cursor/skills')));
});
