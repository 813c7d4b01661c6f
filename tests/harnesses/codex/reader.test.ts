import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/codex/format.ts';
import { replay } from '../../support/replay.ts';

const meta = (fields = {}) => ({ type: 'session_meta', payload: { id: 'thread-1', cwd: '/repo', ...fields } });
const event = (type: string, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
const item = (type: string, fields = {}) => ({ type: 'response_item', payload: { type, ...fields } });
const message = (role: string, ...texts: string[]) =>
  item('message', { role, content: texts.map((text) => ({ type: 'input_text', text })) });
const exchange = (prompt: string, reply: string) => [
  message('user', prompt),
  event('user_message', { message: prompt }),
  event('agent_message', { message: reply }),
  message('assistant', reply),
];
const call = (call_id: string, name: string, input: object) =>
  item('function_call', { call_id, name, arguments: JSON.stringify(input) });
const output = (call_id: string, text: string) => item('function_call_output', { call_id, output: text });
const read = (...rows) => replay(format, [meta(), ...rows.flat()]);

test('each message counts once, whichever of its two forms comes first or is missing', () => {
  const { lines } = read(
    exchange('Again.', 'Done.'),
    exchange('Again.', 'Done.'),
    [event('user_message', { message: 'Event first.' }), message('user', 'Event first.')],
    [message('assistant', 'Item only.'), event('user_message', { message: 'Event only.' })],
  );
  const twice = ['prompt: Again.', 'message: Done.'];
  assert.deepEqual(lines, [...twice, ...twice, 'prompt: Event first.', 'message: Item only.', 'prompt: Event only.']);
});

test('injected context is dropped block by block', () => {
  const { lines } = read(
    message('developer', 'Be careful.'),
    message(
      'user',
      '# AGENTS.md instructions for /repo\n\nUse tabs.',
      '<environment_context>\n</environment_context>',
      'Fix it.',
    ),
    message('user', '<turn_aborted>\nStopped.\n</turn_aborted>'),
    message('user', '<environment_context> is in my output. Why?'),
    message('user', '# Context from my IDE setup:\n\n## Open tabs:\n- a.js\n\n## My request for Codex:\nRename it.\n'),
  );
  assert.deepEqual(lines, [
    'prompt: Fix it.',
    'prompt: <environment_context> is in my output. Why?',
    'prompt: Rename it.',
  ]);
});

test('rollbacks take the last prompts with their replies, and add up', () => {
  const rollBack = (num_turns: number) => event('thread_rolled_back', { num_turns });
  const { lines } = read(
    exchange('1', 'a'),
    exchange('2', 'b'),
    exchange('3', 'c'),
    rollBack(1),
    rollBack(1),
    exchange('4', 'd'),
  );
  assert.deepEqual(lines, ['prompt: 1', 'message: a', 'prompt: 4', 'message: d']);
  assert.deepEqual(read(exchange('1', 'a'), rollBack(5)).lines, []);
});

test("the first session_meta wins over a parent's copied one", () => {
  const { info } = replay(format, [
    meta({ session_id: 'parent', forked_from_id: 'parent' }),
    meta({ id: 'parent', cwd: '/old' }),
  ]);
  assert.deepEqual([info.id, info.cwd, info.forkedFrom], ['thread-1', '/repo', 'parent']);
});

test('a fork whose parent is gone says so', () => {
  const { warnings } = replay(format, [meta({ history_base: { thread_id: 'parent', end_ordinal_exclusive: 9 } })]);
  assert.match(warnings.join(), /thread parent, whose file was not found/);
});

test('a goal is a prompt, once, unless the agent set it', () => {
  const goal = (objective: string) => event('thread_goal_updated', { goal: { objective } });
  const { ofKind } = read(
    goal('Ship it.'),
    event('agent_message', { message: 'On it.' }),
    goal('Ship it.'),
    call('c', 'create_goal', {}),
    goal('Mine.'),
  );
  assert.deepEqual(
    ofKind('prompt').map(({ text }) => text),
    ['Ship it.'],
  );
});

test('a summary is no reply, and ciphertext never appears', () => {
  const compacted = (text: string) => ({ type: 'compacted', payload: { message: text } });
  const { lines } = read(
    [message('assistant', 'So far so good.'), compacted('Preamble.\nSo far so good.')],
    [
      item('reasoning', { summary: [], encrypted_content: 'gAAAAB' }),
      item('compaction', { encrypted_content: 'gAAAAB' }),
    ],
    compacted(`gAAAAB${'x'.repeat(100)}`),
  );
  assert.equal(lines[0], 'summary: So far so good.');
  assert.match(lines.slice(1).join(), /^notice: .*encrypted[^,]*, and is left out\.$/);
});

test('exit codes are read in each older form, and never from what the command printed', () => {
  const { turns } = read(
    [
      call('a', 'shell', { command: ['bash', '-lc', 'npm test'] }),
      output('a', '{"output":"no","metadata":{"exit_code":1}}'),
    ],
    [call('b', 'shell_command', { command: 'ls' }), output('b', 'Exit code: 0\nOutput:\nExit code: 7')],
    [
      call('c', 'exec_command', { cmd: 'make' }),
      output('c', 'Process running with session ID 9\nOutput:\nProcess exited with code 0'),
    ],
    [call('d', 'write_stdin', { session_id: 9 }), output('d', 'Process exited with code 2\nOutput:\n')],
    [
      call('e', 'exec_command', { cmd: 'pwd' }),
      event('exec_command_end', { call_id: 'e', exit_code: 0 }),
      output('e', 'Exit code: 0'),
    ],
  );
  assert.deepEqual(
    turns.flatMap(({ command }) => command ?? []),
    ['npm test', 'ls', 'make', 'pwd'],
  );
  const codes = turns.flatMap(({ callId, exitCode }) => (exitCode === undefined ? [] : `${callId}=${exitCode}`));
  assert.deepEqual(codes, ['a=1', 'b=0', 'c=2', 'e=0']);
});

test('a plan is read out of a script, however its literal is written', () => {
  const input = `const plan = [{step: 'Don\\'t [panic]', status: "completed"}, // one
    { status: \`in_progress\`, "step": "Say \\"hi\\"" }];\nawait tools.update_plan({ plan });`;
  const [script] = read(item('custom_tool_call', { call_id: 'c', name: 'exec', input })).turns;
  assert.deepEqual(script.todos, [
    { text: "Don't [panic]", status: 'completed' },
    { text: 'Say "hi"', status: 'in_progress' },
  ]);
});

test("an answer to the agent's question is the user's word", () => {
  const asked = call('q', 'request_user_input', { questions: [{ id: 'db', question: 'Which database?' }] });
  const { lines } = read(asked, output('q', '{"answers":{"db":{"answers":["SQLite"]}}}'));
  assert.equal(lines.at(-1), 'answer: Asked: Which database?\nAnswered: SQLite');
});

test('the output of `codex exec --json` reads too', () => {
  const completed = (fields: object) => ({ type: 'item.completed', item: fields });
  const { info, turns } = replay(format, [
    { type: 'thread.started', thread_id: 't-9' },
    completed({
      type: 'command_execution',
      command: "/bin/bash -lc 'npm test'",
      aggregated_output: 'no',
      exit_code: 1,
    }),
    completed({ type: 'file_change', changes: [{ path: '/repo/a.js' }], status: 'completed' }),
    { type: 'turn.failed', error: { message: 'You have hit your usage limit.' } },
  ]);
  assert.equal(info.id, 't-9');
  assert.deepEqual(
    [turns[0].command, turns[0].exitCode, turns[1].files, turns[2].ending],
    ['npm test', 1, ['/repo/a.js'], 'rate_limit'],
  );
});
