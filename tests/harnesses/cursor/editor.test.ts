import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsSqlite3 } from '../../support/database.ts';
import { workIn } from '../../support/tool-work.ts';
import { BUILD, chatRows, createCursor, said, tool, user } from './chats.ts';

const shell = (command, result, fields = {}) => tool('run_terminal_command_v2', { command, cwd: '' }, result, fields);
const SUCCESS = { additionalData: { status: 'success' } };

test("bubbles come in the chat's order, and only what was typed is the user's", needsSqlite3, async (t) => {
  const bubbles = [
    user('Fix it.', { images: [{}], modelInfo: { modelName: 'gpt-5' } }),
    said('', { thinking: { text: 'Hm.' } }),
    said('Started.', { toolFormerData: { additionalData: { status: 'error' } } }),
    user('A task has finished.', { isSimulatedMsg: true }),
    said('Fixed.'),
  ];

  const { lines, info } = await createCursor(t).read(bubbles, {
    name: 'Rounding',
    queueItems: [{ query: 'Then push.' }],
  });

  assert.deepEqual(lines, [
    'prompt: Fix it.\n[image]',
    'reasoning: Hm.',
    'message: Started.',
    'message: Fixed.',
    'queued: Then push.',
  ]);
  assert.deepEqual([info.title, info.cwd, info.model], ['Rounding', '/shop', 'gpt-5']);
});

test('a command has an exit code only where its result shows one', needsSqlite3, async (t) => {
  const { turns, ofKind } = await createCursor(t).read([
    user('Check.'),
    shell('npm test', { output: '1 failing', exitCode: 1, notInterrupted: true }, { status: 'error' }),
    shell('tsc', { rejected: false, notInterrupted: true }, SUCCESS),
    shell('make', { output: 'so far', notInterrupted: true }),
    shell('git push', { rejected: true }),
    shell('sleep 9', { output: '' }, { status: 'cancelled' }),
    tool('run_terminal_command_v2', { command: 'npm start', isBackground: true }, { notInterrupted: true }, SUCCESS),
    tool(
      'run_terminal_cmd',
      { command: 'npm run lint', cwd: '/shop/api' },
      { exitCodeV2: 0 },
      { rawArgs: '{"command":"lint"}' },
    ),
    tool(
      'run_terminal_cmd',
      { command: 'jest' },
      { exitCodeV2: 0, endedReason: 'RUN_TERMINAL_COMMAND_ENDED_REASON_EXECUTION_ABORTED' },
    ),
  ]);

  assert.deepEqual(workIn(turns), [
    ...['npm test => 1', 'tsc => 0', 'make => ended', 'git push => failed', 'sleep 9 => failed'],
    ...['npm start => running', 'cd api && npm run lint => 0', 'jest => failed'],
  ]);
  assert.deepEqual([ofKind('result')[0].text, ofKind('result')[1].text], ['1 failing', '']);
});

test('a command that outlasts its time limit runs until its terminal shows an end', needsSqlite3, async (t) => {
  const contents = 'ok\n---\nexit_code: 2\nelapsed_ms: 9\n---\n';
  const { turns } = await createCursor(t).read([
    user('Check.'),
    shell('npm test', { output: 'so far', notInterrupted: true, backgroundShellId: 7 }, SUCCESS),
    shell('npm start', { output: '', notInterrupted: true, backgroundShellId: 8 }, SUCCESS),
    tool('read_file_v2', { targetFile: '/home/dev/.cursor/projects/shop/terminals/7.txt' }, { contents }),
  ]);

  assert.deepEqual(workIn(turns), ['npm test => running 2', 'npm start => running']);
});

test('on a drive, commands are taken for PowerShell', needsSqlite3, async (t) => {
  const workspaceIdentifier = { uri: { scheme: 'file', path: '/c:/shop', fsPath: 'c:\\shop' } };
  const command = tool('run_terminal_command_v2', { command: 'npm test', cwd: 'c:\\shop\\web' });

  const { ofKind } = await createCursor(t).read([user('Go.'), command], { workspaceIdentifier });

  assert.deepEqual([ofKind('call')[0].command, ofKind('call')[0].shell], ['cd web; npm test', 'powershell']);
});

test('an edit that failed, or that the user rejected, changed nothing', needsSqlite3, async (t) => {
  const { turns } = await createCursor(t).read([
    user('Go.'),
    tool('edit_file_v2', { relativeWorkspacePath: '/shop/a.js' }),
    tool(
      'search_replace',
      {},
      {},
      { rawArgs: '{"file_path":"b.js"}', status: 'error', error: '{"modelVisibleErrorMessage":"No match"}' },
    ),
    tool('write', { relativeWorkspacePath: 'c.js' }, {}, { userDecision: 'rejected' }),
    tool('apply_patch', {}, {}, { rawArgs: '*** Begin Patch\n*** Add File: d.js\n+x\n*** End Patch' }),
    tool('read_file_v2', { targetFile: '/shop/e.js' }),
  ]);

  assert.deepEqual(workIn(turns), [
    'edit /shop/a.js => ended',
    'edit b.js => failed',
    'edit c.js => failed',
    'edit d.js => ended',
  ]);
  assert.deepEqual(
    turns.flatMap(({ reads }) => reads ?? []),
    ['/shop/e.js'],
  );
});

test('answers, a plan that is built, and its todos are read', needsSqlite3, async (t) => {
  const questions = [{ id: 'q', prompt: 'Which rate?', options: [{ id: 'usual', label: '19%' }] }];
  const answers = [
    { questionId: 'q', selectedOptionIds: ['usual', '__freeform_other__'], freeformText: 'Keep cents.' },
  ];
  const planned = {
    plan: '# Rounding',
    todos: [
      { id: '1', content: 'Fix' },
      { id: '2', content: 'Test' },
    ],
  };
  const bubbles = [
    user('Plan it.'),
    tool('ask_question', { questions }, { answers }),
    tool('create_plan', planned, {}, { additionalData: { planUri: 'file:///h/r.plan.md' } }),
    user(BUILD),
    tool('todo_write', { merge: true, todos: [{ id: '1', status: 'completed' }] }),
    tool('todo_write', { merge: true }, { finalTodos: [{ id: '2', content: 'Test', status: 'in_progress' }] }),
  ];

  const { turns, ofKind } = await createCursor(t).read(bubbles, {
    todos: [{ id: '2', content: 'Test', status: 'completed' }],
  });

  assert.deepEqual(
    ofKind('answer').map(({ text }) => text),
    ['Asked: Which rate?\nAnswered: 19%, Keep cents.', 'Asked: Build the plan "Rounding"?\nAnswered: Build'],
  );
  assert.deepEqual(
    turns.flatMap(({ plan }) => plan ?? []),
    [{ status: 'proposed', text: '# Rounding', file: '/h/r.plan.md' }, { status: 'approved' }],
  );
  assert.deepEqual(
    turns.flatMap(({ todos }) => todos?.map(({ text, status }) => `${text} ${status}`).join() ?? []),
    ['Fix pending,Test pending', 'Fix completed,Test pending', 'Test in_progress', 'Test completed'],
  );
});

test("a sub-agent's report is the last message of its own chat, once that has ended", needsSqlite3, async (t) => {
  const { put, sessions } = createCursor(t);
  const subagentInfo = { parentComposerId: 'aaaa' };
  const tasks = ['done', 'busy'].map((agentId) => tool('task_v2', { description: 'Search' }, { agentId }));
  put(chatRows('aaaa', [user('Find it.'), ...tasks]));
  put(chatRows('done', [user('Search.'), said('It is in b.js.')], { subagentInfo }));
  put(chatRows('busy', [user('Search.'), said('Looking.')], { subagentInfo, status: 'generating' }));

  const { turns } = (await sessions()).find(({ info }) => info.id === 'aaaa');

  assert.deepEqual(
    turns.flatMap(({ report, text }) => (report ? [report.task, text] : [])),
    ['Search', 'It is in b.js.'],
  );
  assert.deepEqual(
    turns.flatMap(({ subagent }) => subagent?.id ?? []),
    ['done', 'busy'],
  );
});

test('each compaction is one summary, where it happened', needsSqlite3, async (t) => {
  const conversationSummary = JSON.stringify({ summary: 'First.' });
  const bubbles = [
    user('Go.'),
    said('A.', { conversationSummary }),
    said('B.', { conversationSummary }),
    said('C.'),
    said('D.'),
  ];
  const latestConversationSummary = { lastBubbleId: 'b8997', summary: { summary: 'Second.' } };

  const { lines } = await createCursor(t).read(bubbles, { latestConversationSummary });

  assert.deepEqual(lines.slice(1), [
    'message: A.',
    'summary: First.',
    'message: B.',
    'message: C.',
    'summary: Second.',
    'message: D.',
  ]);
});

test('each ending is told, at the end of a long chat too', needsSqlite3, async (t) => {
  const { read } = createCursor(t);
  const earlier = Array.from({ length: 5 }, () => [
    user('Go on.'),
    shell('ls', { output: 'file\n'.repeat(900) }),
    said('Done.'),
  ]).flat();
  const failure = (error, title) =>
    said('', { errorDetails: { error: JSON.stringify({ error, details: { title } }) } });
  for (const [expected, status, last] of [
    ['finished', 'completed', shell('ls', {})],
    ['interrupted', 'aborted', said('I will')],
    ['rate_limit', 'aborted', failure('ERROR_RATE_LIMITED', 'Wait a while.')],
    ['error', 'completed', failure('ERROR_PROVIDER', 'It failed.')],
    ['mid_turn', 'generating', said('I will')],
    ['mid_call', 'generating', shell('npm test', undefined, { status: 'loading' })],
    ['unanswered', 'completed', user('And?')],
  ]) {
    assert.equal((await read([...earlier, last], { status })).ending, expected, JSON.stringify(last));
  }
});
