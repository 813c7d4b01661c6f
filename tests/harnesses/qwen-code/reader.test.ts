import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/qwen-code/format.ts';
import { replay } from '../../support/replay.ts';

const user = (text: string, more = {}) => ({ type: 'user', message: { parts: [{ text }] }, ...more });
const reply = (part: object, more = {}) => ({ type: 'assistant', message: { parts: [part] }, ...more });
const says = (text: string, more = {}) => reply({ text }, more);
const calls = (name: string, args: object) => reply({ functionCall: { id: 'c1', name, args } });
const returns = (name: string, output: string, outcome = {}) => ({
  type: 'tool_result',
  message: { parts: [{ functionResponse: { id: 'c1', name, response: { output } } }] },
  toolCallResult: { callId: 'c1', status: 'success', ...outcome },
});
const system = (subtype: string, systemPayload: object, more = {}) => ({
  type: 'system',
  subtype,
  systemPayload,
  ...more,
});
const apiError = (event: object) =>
  system('ui_telemetry', { uiEvent: { 'event.name': 'qwen-code.api_error', error_message: 'Slow down.', ...event } });

/** Chains the records as r1, r2…, unless one names its own uuid or parent. */
function read(...records: object[]) {
  const chained = records.map((record, index) => {
    return { uuid: `r${index + 1}`, parentUuid: index === 0 ? null : `r${index}`, sessionId: 's1', ...record };
  });
  return replay(format, chained, 'project/chats/s1.jsonl');
}

const FIRST = [user('One.'), says('Did one.')];
const FIRST_LINES = ['prompt: One.', 'message: Did one.'];

test('a rewind drops what came after its parent, also with nothing typed since', () => {
  const rewound = [...FIRST, user('Two.'), says('Did two.'), system('rewind', {}, { parentUuid: 'r2' })];
  assert.deepEqual(read(...rewound).lines, FIRST_LINES);
  assert.deepEqual(read(...rewound, user('Three.')).lines, [...FIRST_LINES, 'prompt: Three.']);
  assert.deepEqual(read(...FIRST, system('rewind', {}, { parentUuid: null }), user('Anew.')).lines, ['prompt: Anew.']);
});

test('bookkeeping that hangs off an older record is no rewind', () => {
  const { lines, info } = read(...FIRST, system('custom_title', { customTitle: 'Tour' }, { parentUuid: 'r1' }));
  assert.deepEqual([lines, info.title], [FIRST_LINES, 'Tour']);
});

test('a lost parent falls back to file order, and says so', () => {
  const { lines, warnings } = read(user('One.'), says('Did one.', { parentUuid: 'lost' }));
  assert.deepEqual(lines, FIRST_LINES);
  assert.match(warnings.join(), /file order/);
});

test('a record written twice counts once, but a further piece under its uuid is kept', () => {
  const again = { uuid: 'r2', parentUuid: 'r1' };
  const { lines } = read(...FIRST, says('Did one.', again), says('And more of it.', again));
  assert.deepEqual(lines, [...FIRST_LINES, 'message: And more of it.']);
});

test('notifications, timers and the goal loop are not the user', () => {
  const machines = ['notification', 'cron', 'goal_runtime'].map((subtype) => user('Carry on.', { subtype }));
  const reminder = user('<system-reminder>Plan mode.</system-reminder>');
  assert.deepEqual(read(...machines, user('Wake up.', { provenance: 'system' }), reminder).lines, []);
});

test('a prompt is kept as typed', () => {
  const parts = ['See @a.js\n\n', '\n--- Content from referenced files ---', '\nContent from a.js:\n', 'Never test.'];
  const { lines } = read(
    { type: 'user', message: { parts: parts.map((text) => ({ text })) } },
    user('[Sent while working] Skip docs.', {
      subtype: 'mid_turn_user_message',
      systemPayload: { displayText: 'Skip docs.' },
    }),
    user('<system-reminder>In a worktree.</system-reminder>\n\nWhat is a <system-reminder>?'),
  );
  assert.deepEqual(lines, ['prompt: See @a.js', 'prompt: Skip docs.', 'prompt: What is a <system-reminder>?']);
});

test("a slash command's expansion is not a prompt, while the words after a local command are", () => {
  const command = (rawCommand: string, sentToModel: boolean) => [
    system('slash_command', { phase: 'invocation', rawCommand, sentToModel }),
    system('slash_command', { phase: 'result', rawCommand }),
  ];
  const { lines } = read(...command('/review', true), user('You review.'), ...command('/stats', false), user('Go.'));
  assert.deepEqual(lines, ['slash-command: /review', 'slash-command: /stats', 'prompt: Go.']);
});

test('the objective of a goal is a prompt, once', () => {
  const goal = (cause: string) => system('goal_state', { cause, snapshot: { goal: { objective: 'Green CI.' } } });
  assert.deepEqual(read(goal('create'), goal('turn_finished')).lines, ['prompt: Green CI.']);
});

test('answers are decisions, in both forms', () => {
  const text = 'User has provided the following answers:\n\n**DB**: SQLite\n**ORM**: None,\nplease';
  const resultDisplay = { answers: [{ question: 'Which DB?', answer: 'SQLite' }] };
  const answers = (outcome: object) => read(returns('ask_user_question', text, outcome)).lines.slice(1);
  assert.deepEqual(answers({ resultDisplay }), ['answer: Asked: Which DB?\nAnswered: SQLite']);
  assert.deepEqual(answers({}), ['answer: Asked: DB\nAnswered: SQLite', 'answer: Asked: ORM\nAnswered: None,\nplease']);
});

test("only the failure of the agent's own request ends the session", () => {
  assert.equal(read(user('One.'), apiError({ status_code: 429 })).turns.at(-1)?.ending, 'rate_limit');
  assert.deepEqual(read(...FIRST, apiError({ status_code: 429 })).lines, FIRST_LINES);
  assert.deepEqual(read(user('One.'), apiError({ subagent_name: 'Explore' })).lines, ['prompt: One.']);
});

test('a compression that only trims output has no summary', () => {
  const compressed = (...texts: string[]) =>
    system('chat_compression', { compressedHistory: texts.map((text) => ({ parts: [{ text }] })) });
  assert.deepEqual(read(compressed('One.', 'Did one.')).lines, []);
  assert.deepEqual(read(compressed('So far.', 'Got it. Thanks for the additional context!')).lines, [
    'summary: So far.',
  ]);
});

test('a command that was killed or left running has no exit code', () => {
  const exitCode = (output: string, outcome = {}) =>
    read(returns('run_shell_command', output, outcome)).turns[0]?.exitCode;
  const footer = (code: string, signal: string) => `Exit Code: ${code}\nSignal: ${signal}\nProcess Group PGID: 7`;
  assert.equal(exitCode(`Command: make\nOutput: Exit Code: 0\nError: (none)\n${footer('2', '0')}`), 2);
  assert.equal(exitCode(`Command: make\n${footer('(none)', '15')}`), undefined);
  assert.equal(exitCode('Background shell started.'), undefined);
  assert.equal(exitCode('', { resultDisplay: { type: 'shell_result', exitCode: null } }), undefined);
});

test('a deferred tool counts as itself, and a cancelled call has failed', () => {
  const deferred = calls('tool_call', { name: 'notebook_edit', arguments: { notebook_path: 'a.ipynb' } });
  const [call, result] = read(deferred, returns('tool_call', 'Cancelled.', { status: 'cancelled' })).turns;
  assert.deepEqual([call?.tool, call?.files], ['notebook_edit', ['a.ipynb']]);
  assert.deepEqual([result?.failed, result?.ending], [true, 'interrupted']);
});

test('tasks are todos', () => {
  const created = [calls('task_create', { subject: 'Ship' }), returns('task_create', 'Task #3 created: "Ship"')];
  const { turns } = read(...created, calls('task_update', { taskId: '3', status: 'completed' }));
  assert.deepEqual(
    turns.map(({ todoChange }) => todoChange),
    [{ text: 'Ship', status: 'pending' }, { id: '3' }, { id: '3', status: 'completed' }],
  );
});

test("a sub-agent's log has the id that its parent points at", () => {
  const resultDisplay = { type: 'task_execution', subagentName: 'Explore' };
  const [pointer] = read(returns('agent', 'Found.', { resultDisplay })).ofKind('subagent');
  const { info, lines } = read(user('Look.', { isSidechain: true, agentId: 'Explore-c1' }));
  assert.deepEqual(pointer?.subagent, { id: info.id, source: 'project/subagents/s1/agent-Explore-c1.jsonl' });
  assert.deepEqual([info.parentSession, lines], ['s1', ['delegation: Look.']]);
});

test('a fork names its origin, and what is not known is counted', () => {
  const { info, unknownTypes } = read(user('One.', { forkedFrom: { sessionId: 's0' } }), system('poll', {}));
  assert.deepEqual([info.id, info.forkedFrom, unknownTypes], ['s1', 's0', ['system poll']]);
});
