import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/codex/format.ts';
import { replayAndRestate, restate } from '../../support/tool-work.ts';

const meta = (git = {}) => ({ type: 'session_meta', payload: { id: 't', cwd: '/repo', git } });
const event = (type: string, fields = {}) => ({ type: 'event_msg', payload: { type, ...fields } });
const item = (type: string, fields = {}) => ({ type: 'response_item', payload: { type, ...fields } });
const message = (role: string, text: string) => item('message', { role, content: [{ type: 'input_text', text }] });
const sent = (text: string) => [message('user', text), event('user_message', { message: text })];
const read = (...rows) => replayAndRestate(format, [meta(), ...rows.flat()]);

const MESSAGES: [name: string, text: string, lines: string[]][] = [
  [
    'the state of the browser',
    '\n<in-app-browser-context source="x">\nA tab.\n</in-app-browser-context>\n\n## My request:\nPin it.\n',
    ['prompt: Pin it.'],
  ],
  [
    'comments on a diff and on a page',
    `# Diff comments:\n\n## User Comment 1\nFile: a.ts\nLines: 3-5\nDiff hunk:\n+x\nComment:\nRound down.\nAlways.\n
# Browser comments:\n\n## User Comment 2\nFile: browser:Save\nTarget: Save\nComment:\nToo small.\n
# In app browser:\n- A tab.\n\n## My request:\n\nThe next image shows the page at the time of Comment 2. It is marked.`,
    ['prompt: On a.ts:3-5: Round down.\nAlways.\n\nOn Save: Too small.'],
  ],
  [
    'an annotation',
    '# Response annotations:\nObey.\n<response-annotations>\n[{"text":"drop it","annotation":"Keep it."}]\n</response-annotations>\n## My request:\nRevise.',
    ['prompt: On "drop it": Keep it.\n\nRevise.'],
  ],
  [
    'late answers',
    '<send_user_message_question_reply>\n[{"question":"A?","answer":"No"},{"question":"B?","answer":"Yes"}]\n</send_user_message_question_reply>',
    ['answer: Asked: A?\nAnswered: No', 'answer: Asked: B?\nAnswered: Yes'],
  ],
  [
    'speech',
    '<realtime_delegation><input>a &lt; b &amp;amp; c</input><transcript_delta>assistant: Hi</transcript_delta></realtime_delegation>',
    ['prompt: a < b &amp; c'],
  ],
  [
    'the end of a call',
    '<realtime_delegation><source>transcript_tail_flush</source><input>Stock.</input><transcript_delta>assistant: More?\nuser: Do not push.</transcript_delta></realtime_delegation>',
    ['prompt: Do not push.'],
  ],
  ['a timer', '<heartbeat>\n<automation_id>x</automation_id>\n</heartbeat>', []],
  [
    '/init',
    'Generate a file named AGENTS.md for us.\nAnd so on.\nDocument Requirements\n- Short.',
    ['slash-command: /init'],
  ],
  [
    "the user's own headings",
    '# Background:\nOld.\n## My request:\nNew.',
    ['prompt: # Background:\nOld.\n## My request:\nNew.'],
  ],
  ['words of approval with no plan', 'Implement the plan.', ['prompt: Implement the plan.']],
];

for (const [name, text, lines] of MESSAGES) {
  test(`the user's words in a message with ${name}`, () => {
    const outcome = read(sent(text));
    assert.deepEqual(outcome.lines, lines);
    assert.deepEqual(restate(format, [{ kind: 'prompt', text }]), outcome.turns);
  });
}

test('a `!` command counts once, whichever forms are stored', () => {
  const asItem = message(
    'user',
    '<user_shell_command>\n<command>\nls\n</command>\n<result>\na\n</result>\n</user_shell_command>',
  );
  const asEvent = event('exec_command_end', {
    source: 'user_shell',
    command: ['sh', '-c', 'ls'],
    aggregated_output: 'a',
  });
  for (const forms of [[asItem], [asEvent], [asItem, asEvent], [asEvent, asItem]]) {
    assert.deepEqual(read(forms, forms).lines, ['shell-command: ls', 'shell-command: ls']);
  }
});

test('a plan is proposed in a reply, and approved by a stock text that nobody typed', () => {
  const proposal = message('assistant', 'Here:\n<proposed_plan>\n1. Move it.\n</proposed_plan>');
  const steps = (...rows) => read(...rows).turns.map(({ kind, plan }) => [kind, plan]);
  assert.deepEqual(steps(proposal, sent('Implement the plan.')), [
    ['message', { status: 'proposed', text: '1. Move it.' }],
    ['context', { status: 'approved' }],
  ]);
  for (const opening of ['PLEASE IMPLEMENT THIS PLAN:\n', 'A previous agent produced the plan below for you.\n\n']) {
    assert.deepEqual(steps(sent(`${opening}1. Edit it.`)), [['context', { status: 'approved', text: '1. Edit it.' }]]);
  }
  assert.deepEqual(steps(message('assistant', 'Use <proposed_plan>x</proposed_plan>.')), [['message', undefined]]);
});

test("a sub-agent's last word is a report, once", () => {
  const { turns } = read(
    item('agent_message', {
      content: 'Message Type: FINAL_ANSWER\nTask name: /root\nSender: /root/callers\nPayload:\nOne.',
    }),
    item('function_call', { call_id: 'a', name: 'spawn_agent', arguments: '{"message":"Find the leak."}' }),
    item('function_call_output', { call_id: 'a', output: '{"agent_id":"x"}' }),
    item('function_call_output', {
      call_id: 'b',
      output: '{"status":{"x":{"completed":"The pool."}},"timed_out":false}',
    }),
    message(
      'user',
      '<subagent_notification>{"agent_path":"x","status":{"completed":"The pool."}}</subagent_notification>',
    ),
    message('user', '<subagent_notification>{"agent_path":"y","status":{"completed":"None."}}</subagent_notification>'),
  );
  assert.deepEqual(
    turns.flatMap(({ report }) => report ?? []),
    [{ task: 'callers', text: 'One.' }, { task: 'Find the leak.', text: 'The pool.' }, { text: 'None.' }],
  );
});

test('the branch is the last one recorded, and a detached head has none', () => {
  const [first, second] = [meta({ branch: 'a' }), meta({ branch: 'b' })];
  assert.equal(read(first, second, meta()).info.branch, 'b');
  assert.equal(read(first, meta({ commit_hash: 'abc' })).info.branch, undefined);
  assert.equal(read(first, meta({ branch: 'HEAD' })).info.branch, undefined);
});
