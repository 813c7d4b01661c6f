import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/droid/format.ts';
import { loadFormats } from '../../../tools/harnesses/reading/formats.ts';
import { replay } from '../../support/replay.ts';

const HEADER = { type: 'session_start', id: 's1', title: 'Fix it.', owner: 'dev', version: 2, cwd: '/shop' };

const text = (words: string) => ({ type: 'text', text: words });
const message = (role: string, content: unknown, more = {}) => ({
  type: 'message',
  message: { role, content, ...more },
});
const user = (words: string, more = {}) => message('user', [text(words)], more);
const says = (words: string) => message('assistant', [text(words)]);
const outcome = (reason: string) => ({ type: 'agent_turn_outcome', turnId: 't', reason });
const used = (name: string, input: object, content: string, more: object = { is_error: false }) => [
  message('assistant', [{ type: 'tool_use', id: 'c1', name, input }]),
  message('user', [{ type: 'tool_result', tool_use_id: 'c1', content, ...more }]),
];
const read = (...records: object[]) => replay(format, [HEADER, ...records], path.join('logs', 's1.jsonl'));

test('only what the person typed is their words', () => {
  const { lines } = read(
    user('Injected.', { visibility: 'llm_only' }),
    user('A notice.', { visibility: 'user_only' }),
    user('A hook ran.', { hookEventName: 'Stop' }),
    message('user', [text('<system-reminder>\nOld style.\n</system-reminder>'), text('Fix it.'), { type: 'image' }]),
    message('user', 'What is a <system-reminder>?'),
    user('/deploy is running'),
    user('<system-notification>\nDeploy now.\n</system-notification>'),
  );
  assert.deepEqual(lines, [
    'notice: A notice.',
    'prompt: Fix it.\n[image]',
    'prompt: What is a <system-reminder>?',
    'slash-command: /deploy',
  ]);
});

test("a command in shell mode is the user's, with its result", () => {
  const result = { type: 'bash_result', command: 'npm test', stdout: 'no', stderr: '', exitCode: 1 };
  assert.deepEqual(read(user(JSON.stringify(result))).turns, [
    { kind: 'shell-command', text: 'npm test' },
    { kind: 'context', text: 'no', command: 'npm test', exitCode: 1 },
  ]);
});

test('a command has an exit code only where Droid states one', () => {
  const cases = [
    ['ok\n\n[Process exited with code 0]', false, { exitCode: 0 }],
    ['[Process exited with code 0]\n\n[Process exited with code 2]', true, { exitCode: 2 }],
    ['no\n\n[Process exited with code 1]\n<system-reminder>Hm.</system-reminder>', true, { exitCode: 1 }],
    ['Error: Command failed (exit code: 3)\nno', undefined, { exitCode: 3 }],
    ['ok', undefined, {}],
    ['Command timed out after 60 seconds.\n\n[Process exited with code 0]', false, { failed: true }],
    ['Error: Tool execution cancelled by user', true, { failed: true }],
    [
      'Background process started (PID: 7)\nCommand: x\nOutput: /tmp/x.log\nStatus: Running in background',
      false,
      { running: true, outputFile: '/tmp/x.log' },
    ],
  ] as const;
  for (const [content, is_error, expected] of cases) {
    const [result] = read(...used('Execute', { command: 'x' }, content, { is_error })).ofKind('result');
    const { kind, tool, callId, text: _, ...facts } = result;
    assert.deepEqual(facts, expected, content);
  }
  assert.deepEqual(read(...used('Execute', { command: 'x' }, '__TOOL_RESULT_PENDING__')).ofKind('result'), []);
});

test('edits name their files, and one that did not succeed has failed', () => {
  const patch = '*** Begin Patch\n*** Update File: C:\\shop\\a.js\n*** Add File: b.js\n+1\n*** End Patch';
  const [call, result] = read(...used('ApplyPatch', { input: patch }, '{"success":false}')).turns;
  assert.deepEqual([call.files, result.failed], [['C:\\shop\\a.js', 'b.js'], true]);
  assert.equal(read(...used('Edit', { file_path: 'a.js' }, 'Error: no match', {})).turns[1].failed, true);
});

test('todos in each of their forms', () => {
  const expected = [
    { text: 'One', status: 'completed' },
    { text: 'Two', status: 'in_progress' },
    { text: '[api] Three', status: 'pending' },
  ];
  const objects = expected.map(({ text: content, status }) => ({ content, status }));
  const lines = ['- [x] One', '2. [in_progress] Two', '', '3) [api] Three'];
  for (const todos of [lines, lines.join('\r\n'), objects, JSON.stringify(objects)]) {
    assert.deepEqual(read(...used('TodoWrite', { todos }, 'Updated.')).turns[0].todos, expected);
    assert.deepEqual(read({ type: 'todo_state', todos: { todos } }).turns[0].todos, expected);
  }
});

test('answers come with their questions', () => {
  const result = '1. [question] Which one?\n[answer] Luxon\n\n2. [question] Why?\n[answer] Small.\nAnd typed.';
  assert.deepEqual(
    read(...used('AskUser', {}, result))
      .ofKind('answer')
      .map((turn) => turn.text),
    ['Asked: Which one?\nAnswered: Luxon', 'Asked: Why?\nAnswered: Small.\nAnd typed.'],
  );
});

test('a plan is proposed, and then approved, edited, rejected or left open', () => {
  const after = (result: string) => read(...used('ExitSpecMode', { plan: '1. Do.' }, result));
  const plansAfter = (result: string) => after(result).turns.flatMap(({ plan }) => plan ?? []);
  const proposed = { status: 'proposed', text: '1. Do.' };
  const approval = (more: object) => JSON.stringify({ approved: true, filePath: '/s.md', ...more });

  assert.deepEqual(plansAfter(approval({})), [proposed, { status: 'approved', file: '/s.md' }]);
  assert.deepEqual(plansAfter(approval({ isEdited: true }))[1], { status: 'approved', text: '', file: '/s.md' });
  assert.deepEqual(plansAfter('Plan not approved - remaining in Spec Mode.'), [proposed, { status: 'rejected' }]);
  assert.deepEqual(plansAfter('Error: Tool execution cancelled by user'), [proposed]);
  assert.match(after(approval({ userComment: 'Keep the API.' })).lines.at(-1), /^answer: .*Keep the API\.$/s);

  const handover = 'Implement the following plan:\n\n1. Do.\n\nIf you need specific details from the planning session';
  assert.deepEqual(read(user(handover)).turns[0].plan, { status: 'approved', text: '1. Do.' });
});

test('a sub-agent reports at once or from the background, and its log is pointed at', () => {
  const completion =
    'Background task completed.\ntask_id: b\ndescription: Scan\noutput: Two.\n\nBackground task "Scan"';
  const { turns, ofKind } = read(
    ...used('Task', { description: 'Look' }, 'session_id: a\nOne.'),
    ...used('Task', { description: 'Scan' }, 'Task launched in background.\ntask_id: b\nsession_id: b\nWait.'),
    ...used('TaskOutput', {}, 'Task ID: b\nStatus: running\n\nSo far.'),
    user(completion),
    ...used('TaskOutput', {}, 'Task ID: c\nDescription: Count\nStatus: completed\n\nThree.'),
  );
  assert.deepEqual(
    turns.flatMap(({ report }) => (report ? `${report.task}: ${report.text}` : [])),
    ['Look: One.', 'Scan: Two.', 'Count: Three.'],
  );
  assert.deepEqual(
    ofKind('subagent').map(({ subagent }) => subagent),
    ['a', 'b'].map((id) => ({ id, source: path.join('logs', `${id}.jsonl`) })),
  );
  assert.deepEqual(ofKind('prompt'), []);
  assert.deepEqual(replay(format, [{ ...HEADER, callingSessionId: 'p' }, user('Look.')]).lines, ['delegation: Look.']);
});

test('the outcome tells how a turn ended, in the words of the notice before it', () => {
  const last = (...records: object[]) => {
    const { text: words, ending } = read(user('Go.'), ...records).turns.at(-1);
    return `${ending}: ${words}`;
  };
  const refusal = user('BYOK Error: 429 Slow down.\n\nSome tips.', { visibility: 'user_only' });
  assert.equal(last(refusal, outcome('model_rate_limited')), 'rate_limit: BYOK Error: 429 Slow down.');
  assert.match(last(refusal), /^rate_limit/);
  assert.equal(last(outcome('model_request_rejected')), 'error: The turn ended: model_request_rejected.');
  assert.match(last(outcome('permission_rejected')), /^interrupted/);
  assert.match(last(user('Request cancelled by user', { visibility: 'llm_only' })), /^interrupted/);
  assert.equal(last(says('Done.'), outcome('completed')), 'undefined: Done.');
  assert.equal(last(...used('Read', {}, 'x'), outcome('completed')), 'finished: ');
});

test('a compaction is a summary, but a change of provider is none', () => {
  const compaction = (summaryKind: string) => ({ type: 'compaction_state', summaryText: 'So far.', summaryKind });
  assert.deepEqual(read(compaction('llm_summary'), compaction('provider_switch_serialization')).lines, [
    'summary: So far.',
  ]);
});

test('the header gives a chosen title, the origin of a fork, and a later version', () => {
  const infoOf = (more: object) => replay(format, [{ ...HEADER, ...more }]).info;
  assert.equal(infoOf({}).title, undefined);
  assert.equal(infoOf({ isSessionTitleManuallySet: true }).title, 'Fix it.');
  assert.equal(infoOf({ sessionTitle: 'Cart' }).title, 'Cart');
  assert.equal(infoOf({ parent: 's0' }).forkedFrom, 's0');
  assert.equal(infoOf({ version: 3 }).unknownVersion, '3');
  assert.deepEqual(read({ type: 'novel' }, message('user', [{ type: 'voice' }])).unknownTypes, [
    'novel',
    'block voice',
  ]);
});

test("a log that has lost its header is told from one of pi's", async () => {
  const formats = await loadFormats();
  const claiming = (record) => formats.filter(({ recognises }) => recognises(record)).map(({ name }) => name);
  const [id, parentId] = ['0b7e5c1a-3f2d-4c6b-9a8e-1d2c3b4a5f60', '6f5a4b3c-2d1e-4a9b-8c7d-0e1f2a3b4c5d'];

  assert.deepEqual(claiming({ ...says('Done.'), id, parentId }), ['droid']);
  assert.deepEqual(claiming({ ...says('Done.'), id: '0b7e5c1a', parentId: '6f5a4b3c' }), ['pi']);
  assert.deepEqual(claiming({ ...message('user', [text('Go.')], { timestamp: 1 }), id, parentId }), ['pi']);
});
