import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { format } from '../../../tools/harnesses/gemini-cli/format.ts';
import { replay } from '../../support/replay.ts';

const HEADER = { sessionId: 's1', projectHash: 'hash' };
const STAMP = { $set: { lastUpdated: '2026-01-01T00:00:00.000Z' } };
const RESTART = { $set: { sessionId: 's1' } };
const STOCK_REPLY = 'Got it. Thanks for the additional context!';
const SESSION_CONTEXT = '<session_context>\nToday.\n</session_context>';

const user = (id: string, text: string, more = {}) => ({ id, type: 'user', content: [{ text }], ...more });
const typed = (id: string, sent: string, shown: string) => user(id, sent, { displayContent: [{ text: shown }] });
const reply = (id: string, content: string, more = {}) => ({ id, type: 'gemini', content, model: 'pro', ...more });
const madeUp = (id: string, text: string) => ({ id, type: 'gemini', content: [{ text }] });
const response = (id: string, name: string, output: string) => ({
  functionResponse: { id, name, response: { output } },
});
const done = (id: string, name: string, args: object, output: string, more = {}) => ({
  ...{ id, name, args, status: 'success', result: [response(id, name, output)] },
  ...more,
});
const read = (...records: Record<string, unknown>[]) => replay(format, [HEADER, ...records]);

const FIRST = [user('u1', 'One.'), reply('g1', 'Did one.')];
const FIRST_LINES = ['prompt: One.', 'message: Did one.'];
const EDIT = reply('g2', '', { toolCalls: [done('c1', 'write_file', { file_path: 'a.js' }, 'Written.')] });
const EDIT_LINES = ['call: {"file_path":"a.js"}', 'result: Written.'];

describe('rewinds', () => {
  test('a finished exchange goes, with all after it', () => {
    const later = [user('u2', 'Two.'), reply('g2', 'Did two.'), user('u3', 'Three.')];
    const { lines } = read(...FIRST, ...later, { $rewindTo: 'u2' }, STAMP, user('u4', 'Four.'));
    assert.deepEqual(lines, [...FIRST_LINES, 'prompt: Four.']);
  });

  test('the last exchange goes even where the file ends on the rewind', () => {
    assert.deepEqual(read(...FIRST, user('u2', 'Two.'), reply('g2', 'Did.'), { $rewindTo: 'u2' }).lines, FIRST_LINES);
  });

  test("the user's own rewind of an unfinished exchange is followed", () => {
    const { lines } = read(...FIRST, user('u2', 'Two.'), EDIT, { $rewindTo: 'u2' }, user('u3', 'Three.'));
    assert.deepEqual(lines, [...FIRST_LINES, 'prompt: Three.']);
  });

  test('a cancelled turn keeps its prompt and its edits, though the harness takes them back', () => {
    const { lines, turns } = read(...FIRST, user('u2', 'Two.'), EDIT, { $rewindTo: 'u2' }, STAMP);
    assert.deepEqual(lines.slice(0, -1), [...FIRST_LINES, 'prompt: Two.', ...EDIT_LINES]);
    assert.equal(turns.at(-1)?.ending, 'interrupted');
  });

  test('a prompt that hit a limit stays, and the limit is how the session ended', () => {
    const error = { id: 'e1', type: 'error', content: '[API Error: You have exhausted your daily quota.]' };
    const { ofKind, turns } = read(...FIRST, user('u2', 'Two.'), { $rewindTo: 'u2' }, STAMP, error);
    assert.equal(ofKind('prompt').at(-1)?.text, 'Two.');
    assert.equal(turns.at(-1)?.ending, 'rate_limit');
  });

  test('a failed prompt that is sent again counts once', () => {
    const failed = (id: string) => [user(id, 'Two.'), { $rewindTo: id }, STAMP];
    const { lines } = read(...FIRST, ...failed('u2'), ...failed('u3'), user('u4', 'Two.'), reply('g2', 'Did two.'));
    assert.deepEqual(lines, [...FIRST_LINES, 'prompt: Two.', 'message: Did two.']);
  });

  test('work that went on after a withdrawal is kept when the same prompt comes again', () => {
    const { lines } = read(user('u1', 'One.'), { $rewindTo: 'u1' }, STAMP, EDIT, user('u2', 'One.'));
    assert.deepEqual(lines.slice(2), [...EDIT_LINES, 'prompt: One.']);
  });

  test('a rewind to a message that damage took loses nothing more', () => {
    const { lines, warnings } = read(...FIRST, { $rewindTo: 'lost' });
    assert.deepEqual(lines, FIRST_LINES);
    assert.match(warnings.join(), /not in the file/);
  });

  test('a history that is written out again without an exchange drops it', () => {
    const { lines } = read(...FIRST, user('u2', 'Two.'), reply('g2', 'Did two.'), { $set: { messages: FIRST } });
    assert.deepEqual(lines, FIRST_LINES);
  });
});

describe('versions and copies', () => {
  const SECOND = [user('u2', 'Two.'), reply('g2', 'Did two.')];
  const BOTH_LINES = [...FIRST_LINES, 'prompt: Two.', 'message: Did two.'];
  const compression = (summary: string) => [
    user('k1', summary),
    madeUp('k2', STOCK_REPLY),
    user('k3', 'Two.'),
    madeUp('k4', 'Did two.'),
  ];
  const REMOVAL = { $patch: { removeIds: ['u1', 'g1', 'u2', 'g2'] } };

  test('the last version of a message wins, and its tokens count once', () => {
    const tokens = { input: 100, output: 10, cached: 50 };
    const { lines, info } = read(
      user('u1', 'One.'),
      reply('g1', 'Di', { tokens }),
      reply('g1', 'Did one.', { tokens }),
    );
    assert.deepEqual(lines, FIRST_LINES);
    assert.equal(info.tokensUsed, 110);
  });

  test('a result that is recorded after another message still finds its call', () => {
    const scheduled = { ...EDIT, toolCalls: [{ id: 'c1', name: 'write_file', args: { file_path: 'a.js' } }] };
    const repeated = { id: 'r1', type: 'user', content: [response('c1', 'write_file', 'Written.')] };
    const { lines } = read(scheduled, { id: 'i1', type: 'info', content: 'Note.' }, EDIT, repeated);
    assert.deepEqual(lines, [EDIT_LINES[0], 'notice: Note.', EDIT_LINES[1]]);
  });

  test('a call id that a provider uses again is a new call', () => {
    assert.deepEqual(read(EDIT, { ...EDIT, id: 'g3' }).lines, [...EDIT_LINES, ...EDIT_LINES]);
  });

  test('compression keeps the earlier turns, and its summary is no request even without its tags', () => {
    const again = [user('u3', 'Two.'), reply('g3', 'Again.')];
    const { lines } = read(...FIRST, ...SECOND, RESTART, ...compression('So far: one.'), REMOVAL, STAMP, ...again);
    assert.deepEqual(lines, [...BOTH_LINES, 'summary: So far: one.', 'prompt: Two.', 'message: Again.']);
  });

  test('compression as one record of all messages reads the same', () => {
    const messages = compression('<state_snapshot>So far.</state_snapshot>');
    assert.deepEqual(read(...FIRST, ...SECOND, { $set: { messages } }).lines, [...BOTH_LINES, 'summary: So far.']);
  });

  test('a rewind to a copy takes back its original', () => {
    const { lines } = read(...FIRST, ...SECOND, RESTART, ...compression('So far.'), REMOVAL, { $rewindTo: 'k3' });
    assert.deepEqual(lines, FIRST_LINES);
  });

  test('a copy of the whole history adds nothing', () => {
    const copies = [user('k0', SESSION_CONTEXT), user('k1', 'One.'), madeUp('k2', 'Did one.')];
    const stamped = copies.flatMap((copy) => [copy, STAMP]);
    assert.deepEqual(read(user('u0', SESSION_CONTEXT), ...FIRST, ...stamped, REMOVAL).lines, FIRST_LINES);
  });

  test('the first prompt after a resume is a prompt', () => {
    assert.deepEqual(read(...FIRST, RESTART, user('u2', 'Two.')).lines, [...FIRST_LINES, 'prompt: Two.']);
  });
});

describe("the user's words", () => {
  for (const text of [
    SESSION_CONTEXT,
    '<hook_context>Branch: main</hook_context>',
    'System: Potential loop detected. Details: the same call.',
    '[System: You successfully executed a tool but returned an empty response.]',
    "Here is the user's editor context as a JSON object. This is for your information only.",
    'Background execution update:\n<background_output>\nok\n</background_output>',
  ]) {
    test(`nobody typed ${JSON.stringify(text.slice(0, 30))}`, () => assert.deepEqual(read(user('u1', text)).lines, []));
  }

  for (const text of [
    'Why is <hook_context>x</hook_context> in my log?',
    '<state_snapshot> is a tag that we should parse.',
    '<session_context>a</session_context> shows up twice. Why?',
    '/tmp is full',
  ]) {
    test(`a person did type ${JSON.stringify(text)}`, () => {
      assert.deepEqual(read(user('u1', text)).lines, [`prompt: ${text}`]);
    });
  }

  test('attached files and hook output are not part of the prompt', () => {
    const parts = ['See @a.js', '\n--- Content from referenced files ---', '\nContent from @a.js:\n', 'Never test.'];
    const hooked = ['<hook_context>a</hook_context>\n\nGo on.', '<hook_context>b</hook_context>'];
    const { lines } = read(
      { id: 'u1', type: 'user', content: parts.map((text) => ({ text })) },
      { id: 'u2', type: 'user', content: parts.join('') },
      { id: 'u3', type: 'user', content: hooked.map((text) => ({ text })) },
    );
    assert.deepEqual(lines, ['prompt: See @a.js', 'prompt: See @a.js', 'prompt: Go on.']);
  });

  test('a hook that makes the agent go on is not the user asking again', () => {
    assert.deepEqual(read(...FIRST, typed('u2', 'Run the linter first.', 'One.')).lines, FIRST_LINES);
  });

  test('a command is kept as typed, not as expanded', () => {
    const shell =
      'I ran the following shell command:\n```sh\necho \\`a\\`\n```\n\nThis produced the following result:\n';
    const { lines } = read(typed('u1', 'You are a reviewer.', '/review src'), user('u2', shell));
    assert.deepEqual(lines, ['slash-command: /review src', 'shell-command: echo `a`']);
  });

  test('a hint typed while the agent worked is a prompt', () => {
    const hint = { text: 'User steering update:\n<user_input>\nSkip the docs.\n</user_input>\nInternal instruction.' };
    const { lines } = read(EDIT, { id: 'r1', type: 'user', content: [hint, response('c1', 'write_file', 'Written.')] });
    assert.deepEqual(lines, [...EDIT_LINES, 'prompt: Skip the docs.']);
  });

  test('answers and the reason for refusing a plan are decisions', () => {
    const toolCalls = [
      done(
        'c1',
        'ask_user',
        { questions: [{ question: 'A?' }, { question: 'Which DB?' }] },
        '{"answers":{"1":"SQLite"}}',
      ),
      done('c2', 'exit_plan_mode', {}, 'Plan rejected. User feedback: No ORM.\n\nThe plan is stored at: plan.md'),
    ];
    const answers = read(reply('g1', '', { toolCalls })).ofKind('answer');
    assert.match(answers.map(({ text }) => text).join('|'), /^[^|]*Which DB\?.*SQLite\|.*No ORM\.$/s);
  });
});

describe('tools', () => {
  const wrapped = (report: string) => `<untrusted_context>\n${report}\n</untrusted_context>`;
  const cases: [string, string, object, number | undefined][] = [
    ['a failure', wrapped('Output: no\nExit Code: 2\nProcess Group PGID: 7'), {}, 2],
    ['a failure with no process group', 'Output: no\nExit Code: 2', {}, 2],
    ['a failure with a note below', `${wrapped('Output: no\nExit Code: 2\nProcess Group PGID: 7')}\n\nNote.`, {}, 2],
    ['a success that prints a code', wrapped('Output: Exit Code: 1\nExit Code: 1\nok\nProcess Group PGID: 7'), {}, 0],
    [
      'a success that ends on a code',
      wrapped('Output: a\nExit Code: 1\nProcess Group PGID: 7'),
      { resultDisplay: 'a\nExit Code: 1' },
      0,
    ],
    ['a signal', wrapped('Output: (empty)\nSignal: 9\nProcess Group PGID: 7'), {}, undefined],
    ['a command in the background', wrapped('Command moved to background (PID: 7).'), {}, undefined],
    ['a timeout', wrapped('Command was automatically cancelled. Output:\nExit Code: 0'), {}, undefined],
    ['a refusal', 'Tool execution blocked.', { status: 'error' }, undefined],
  ];
  for (const [name, report, more, exitCode] of cases) {
    test(`the exit code of ${name} is ${exitCode}`, () => {
      const toolCalls = [done('c1', 'run_shell_command', { command: 'make' }, report, more)];
      const [result, ...others] = read(reply('g1', '', { toolCalls })).ofKind('result');
      assert.deepEqual([result?.callId, result?.exitCode, others], ['c1', exitCode, []]);
    });
  }

  test('an edit that the user declined has failed', () => {
    const toolCalls = [{ id: 'c1', name: 'replace', args: { file_path: 'a.js' }, status: 'cancelled' }];
    const [result] = read(reply('g1', '', { toolCalls })).ofKind('result');
    assert.deepEqual([result?.failed, result?.ending], [true, 'interrupted']);
  });

  test("the tracker's list is the todo list", () => {
    const resultDisplay = { todos: [{ description: 'task: Ship', status: 'blocked' }] };
    const toolCalls = [done('c1', 'tracker_create_task', {}, 'Created.', { resultDisplay })];
    const [result] = read(reply('g1', '', { toolCalls })).ofKind('result');
    assert.deepEqual(result?.todos, [{ text: 'task: Ship', status: 'pending' }]);
  });
});

test('a sub-agent is reached from its parent, and its task is not the words of the user', () => {
  const parent = '11111111-1111-4111-8111-111111111111';
  const call = reply('g1', '', { toolCalls: [done('c1', 'invoke_agent', {}, 'Found.', { agentId: 'a1' })] });
  const [pointer] = replay(format, [{ ...HEADER, sessionId: parent }, call], 'log/s.jsonl').ofKind('subagent');
  assert.deepEqual(pointer?.subagent, { id: 'a1', source: `log/${parent}/a1.jsonl` });

  const records = [{ ...HEADER, sessionId: 'a1', kind: 'subagent' }, user('u1', 'Look.')];
  const { lines, info } = replay(format, records, pointer?.subagent?.source);
  assert.deepEqual([lines, info.parentSession], [['delegation: Look.'], parent]);
});

test('an error from a slash command does not make a finished session a failed one', () => {
  const { turns } = read(...FIRST, { id: 'e1', type: 'error', content: 'Unknown command: /foo' });
  assert.deepEqual([turns.at(-1)?.kind, turns.at(-1)?.ending], ['notice', undefined]);
});

test('the title is read, and what is not known is counted', () => {
  const { info, unknownTypes } = read({ $set: { summary: 'Rounding' } }, { $merge: {} }, { id: 'x', type: 'poll' });
  assert.deepEqual([info.title, unknownTypes], ['Rounding', ['$merge', 'poll']]);
});
