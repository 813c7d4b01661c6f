import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { store } from '../../../tools/harnesses/continue/store.ts';
import { runInProcess } from '../../support/in-process.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';

const said = (role, content, fields = {}) => ({ message: { role, content }, contextItems: [], ...fields });
const use = (name, input, content, { status = 'done', id = name, outcome = undefined } = {}) => {
  const toolCall = { id, function: { name, arguments: JSON.stringify(input) } };
  return said('assistant', '', { toolCallStates: [{ toolCall, status, output: [{ content, status: outcome }] }] });
};

async function read(t, history, workspaceDirectory = '/shop') {
  const sandbox = createSandbox(t);
  const session = { sessionId: 'a', title: 'Untitled Session', workspaceDirectory, history };
  sandbox.write(path.join(sandbox.home, '.continue/sessions/a.json'), JSON.stringify(session, null, 2));
  return (await readStoredSessions('continue', sandbox.surroundings))[0];
}

const OUTPUTS = [
  ['Error executing tool Bash: Error (exit code 3): no', 'errored', 3],
  ['Built.\nStderr: a warning', 'done', 0],
  ['1 failed\nStderr: a warning', 'done', 'presumed_zero'],
  ['# pass 3\n# fail 0', 'done', 'presumed_zero'],
  ['# pass 2\n# fail 1', 'done', undefined],
  ['src/a.ts(1,1): error TS2304', 'done', undefined],
  ['', 'done', undefined],
  ['ok\n\n[Command timed out after 180 seconds of no output]', 'done', undefined],
  ['Permission denied by user', 'canceled', undefined],
];

for (const [output, status, exitCode] of OUTPUTS) {
  test(`a command that is ${status} with ${JSON.stringify(output)} has the exit code ${exitCode}`, async (t) => {
    const { turns } = await read(t, [use('Bash', { command: 'npm test' }, output, { status })]);
    assert.deepEqual([turns[1].kind, turns[1].exitCode ?? turns[1].unstatedExit], ['result', exitCode]);
  });
}

test('a command that goes on has no result, or gets it later', async (t) => {
  const { turns } = await read(t, [
    use('Bash', { command: 'npm test' }, 'Command moved to background. Job ID: bg-1\n'),
    use('CheckBackgroundJob', {}, '{"job_id":"bg-1","status":"failed","exit_code":1,"output":"no"}'),
    use('Bash', { command: 'make' }, 'so far', { status: 'calling' }),
  ]);
  assert.equal(turns[1].running, true);
  assert.deepEqual([turns[4].outputOf, turns[4].exitCode], ['Bash', 1]);
  assert.equal(turns.at(-1)?.kind, 'call');
});

test("the user's words, beside a compaction, a shell command and a report", async (t) => {
  const { turns } = await read(t, [
    said('assistant', 'So far.', { conversationSummary: 'So far.' }),
    said('user', 'continue'),
    use('AskQuestion', { question: 'Which?' }, 'User selected option 2: "The "old" one"'),
    use('Bash', { command: 'ls' }, 'a.js', { id: 'shell-17-abc' }),
    use('Subagent', { description: 'Look' }, 'Found.\n<task_metadata>\nstatus: completed\n</task_metadata>'),
    said('user', 'continue'),
  ]);
  assert.deepEqual(textsOf(turns, 'summary'), ['So far.']);
  assert.deepEqual(textsOf(turns, 'message'), []);
  assert.deepEqual(textsOf(turns, 'prompt'), ['continue']);
  assert.deepEqual(textsOf(turns, 'answer'), ['Asked: Which?\nAnswered: The "old" one']);
  assert.deepEqual(textsOf(turns, 'shell-command'), ['ls']);
  assert.deepEqual(turns.at(-2)?.report, { task: 'Look', text: 'Found.' });
});

test("an editor's session has other tools, and names its folder by a URI", async (t) => {
  const history = [
    use('create_new_file', { filepath: 'a.js' }, 'Made.'),
    use('run_terminal_command', { command: 'npm test' }, 'no', { outcome: 'Command failed with exit code 2' }),
  ];
  const { cwd, turns } = await read(t, history, 'file:///c%3A/my%20shop');
  assert.deepEqual(
    [cwd, turns[0].files, turns[2].shell, turns[3].exitCode],
    ['C:\\my shop', ['a.js'], 'powershell', 2],
  );
});

test('items and files of another kind are noticed', async (t) => {
  assert.match((await read(t, Array(10).fill({ parts: [] }))).warnings[0], /many records of type "role \(none\)"/);

  const sandbox = createSandbox(t);
  sandbox.write(path.join(sandbox.home, '.continue/sessions/a.jsonl'), '{}');
  assert.deepEqual(store.unknownParts?.(sandbox.surroundings), ['files named "*.jsonl"']);
});

test('no check passes by a presumed exit code', async (t) => {
  const sandbox = createSandbox(t);
  const history = [said('user', 'Test it.'), use('Bash', { command: 'npm test' }, 'Starting.')];
  const source = sandbox.write(
    'a.json',
    JSON.stringify({ sessionId: 'a', title: '', workspaceDirectory: '/shop', history }),
  );
  await runInProcess(sandbox, ['build', '--source', source]);

  const { commands, checks } = (await runInProcess(sandbox, ['show', 'a', '--json'])).json();

  assert.deepEqual([commands[0].exitCode, commands[0].presumed, checks[0].result], [0, true, 'unknown']);
});
