import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { store } from '../../../tools/harnesses/copilot-cli/store.ts';
import { readWorkspace } from '../../../tools/harnesses/copilot-cli/workspace.ts';
import { needsSqlite3, runSql } from '../../support/database.ts';
import { createSandbox, fixture } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';

const expected = JSON.parse(fs.readFileSync(fixture('copilot-cli/expected.json'), 'utf8'));
const WITH_TODOS = expected.sessions[0].id;

const event = (type: string, data: object, more = {}) => ({ type, data, ...more });
const user = (content: string, data = {}, more = {}) => event('user.message', { content, ...data }, more);
const says = (content: string, more = {}) => event('assistant.message', { content }, more);
const calls = (toolCallId: string, name: string, input: unknown, more = {}) =>
  event('assistant.message', { content: '', toolRequests: [{ toolCallId, name, arguments: input }] }, more);
const returns = (toolCallId: string, content: string, data = {}, more = {}) =>
  event('tool.execution_complete', { toolCallId, success: true, result: { content }, ...data }, more);
const jsonLines = (events: object[]) => events.map((one) => `${JSON.stringify(one)}\n`).join('');

async function read(t: TestContext, ...events: object[]) {
  const sandbox = createSandbox(t);
  sandbox.write(path.join(sandbox.home, '.copilot/session-state/s1/events.jsonl'), jsonLines(events));
  const [session] = await readStoredSessions('copilot-cli', sandbox.surroundings);
  assert.ok(session);
  return session;
}

function copyStore(t: TestContext) {
  const sandbox = createSandbox(t);
  fs.cpSync(fixture('copilot-cli/.copilot'), path.join(sandbox.home, '.copilot'), { recursive: true });
  return { sandbox, database: path.join(sandbox.home, '.copilot/session-state', WITH_TODOS, 'session.db') };
}

test('a store that the real program wrote gives what was recorded with it', needsSqlite3, async (t) => {
  const { sandbox, database } = copyStore(t);
  runSql(database, fs.readFileSync(fixture('copilot-cli/session.sql'), 'utf8'));

  const sessions = await readStoredSessions('copilot-cli', sandbox.surroundings);

  assert.equal(sessions.length, expected.sessions.length);
  for (const { compactionSummaryContains, endedWithApiError, ...facts } of expected.sessions) {
    const session = sessions.find(({ id }) => id === facts.id);
    assert.ok(session);
    const { id, cwd = '', turns } = session;
    const results = turns.filter(({ kind }) => kind === 'result');
    const resultOf = (callId?: string) => results.find((result) => result.callId === callId);
    const todos = turns.findLast((turn) => turn.todos)?.todos ?? [];
    const found = {
      id,
      cwd,
      prompts: textsOf(turns, 'prompt'),
      finalAssistantText: textsOf(turns, 'message').at(-1),
      filesChanged: results.flatMap(({ files = [] }) => files.map((file) => path.posix.relative(cwd, file))),
      commands: turns.flatMap(({ command, callId }) =>
        command ? { command, exitCode: resultOf(callId)?.exitCode } : [],
      ),
      openTodos: todos.filter(({ status }) => status !== 'completed').map(({ text }) => text),
    };
    assert.deepEqual(found, facts);
    assert.deepEqual(textsOf(turns, 'summary'), compactionSummaryContains ? [compactionSummaryContains] : []);
    assert.equal(turns.at(-1)?.ending, endedWithApiError ? 'error' : undefined);
    assert.deepEqual([session.harness, session.model, session.branch], ['copilot-cli', 'mock-1', 'main']);
    assert.deepEqual([session.title, session.warnings], [facts.prompts[0], []]);
  }
  assert.equal(sessions.find(({ id }) => id === WITH_TODOS)?.tokensUsed, 15_250);
});

test('a todo database that is missing or damaged is a warning, and the rest is read', async (t) => {
  const { sandbox, database } = copyStore(t);
  for (const prepare of [() => {}, () => fs.writeFileSync(database, 'not a database '.repeat(100))]) {
    prepare();
    const sessions = await readStoredSessions('copilot-cli', sandbox.surroundings);
    const session = sessions.find(({ id }) => id === WITH_TODOS);
    assert.match(session?.warnings.join() ?? '', /^The todo list is left out\..*session\.db/);
    assert.equal(textsOf(session?.turns ?? [], 'prompt').length, 3);
  }
});

test('only what the person typed is a prompt', async (t) => {
  const { turns } = await read(
    t,
    user('Fix it.', { transformedContent: '<current_datetime/> Fix it.' }),
    user('Skill body', { source: 'skill-pdf' }),
    user('Keep going', { isAutopilotContinuation: true }),
    user('And the docs.', { delivery: 'steering' }),
    event('tool.user_requested', { toolCallId: 'u1', toolName: 'local_shell', arguments: { command: 'git status' } }),
  );
  assert.deepEqual(textsOf(turns, 'prompt'), ['Fix it.', 'And the docs.']);
  assert.deepEqual(textsOf(turns, 'shell-command'), ['git status']);
});

test("a sub-agent's edits count, but not its words or its model", async (t) => {
  const child = { agentId: 'child' };
  const { turns, model } = await read(
    t,
    event('session.start', { selectedModel: 'large' }),
    user('Fix it.'),
    event('session.model_change', { newModel: 'small' }, child),
    user('Sub task', {}, child),
    calls('c1', 'create', { path: 'a.js' }, child),
    returns('c1', 'Created', {}, child),
    says('Sub task done.', child),
    event('session.error', { message: 'The sub-agent failed.' }, child),
  );
  assert.deepEqual(
    turns.map(({ kind }) => kind),
    ['prompt', 'call', 'result'],
  );
  assert.deepEqual([turns[1]?.files, model], [['a.js'], 'large']);
  assert.deepEqual(
    turns.map(({ bySubagent }) => bySubagent),
    [undefined, true, true],
  );
});

test('an exit code belongs to the call that started the command, and is never guessed', async (t) => {
  const { turns } = await read(
    t,
    user('Test it.'),
    calls('slow', 'bash', { command: 'npm test' }),
    returns('slow', '<command started in background with shellId: 1>'),
    calls('early', 'bash', { command: 'make' }),
    returns('early', '<exited with exit code 0>\nreally not\n<exited with exit code 2>'),
    calls('denied', 'bash', { command: 'rm -r .' }),
    event('tool.execution_complete', { toolCallId: 'denied', success: false, error: { message: 'Denied.' } }),
    calls('file', 'view', { path: 'log' }),
    returns('file', '<exited with exit code 9>'),
    calls('look', 'read_bash', { shellId: '1' }),
    returns('look', '<shellId: 1 completed with exit code 4>', { shellExecution: { exitCode: 4 } }),
  );
  const exits = turns.flatMap(({ callId, exitCode }) => (exitCode === undefined ? [] : [[callId, exitCode]]));
  assert.deepEqual(exits, [
    ['early', 2],
    ['slow', 4],
  ]);
  assert.equal(turns.find(({ kind, callId }) => kind === 'result' && callId === 'denied')?.failed, true);
});

test("a patch, a checklist and the user's answer are understood", async (t) => {
  const { turns } = await read(
    t,
    user('Go.'),
    calls('p', 'apply_patch', '*** Begin Patch\n*** Update File: a.js\n*** Move to: b.js\n*** End Patch'),
    calls('t', 'update_todo', { todos: '- [x] Read\n- [ ] Write' }),
    calls('q1', 'ask_user', { question: 'Which database?' }),
    returns('q1', 'User selected: Postgres'),
    calls('q2', 'ask_user', { question: 'Sure?' }),
    returns('q2', 'The user is not available.'),
  );
  assert.deepEqual(turns[1]?.files, ['a.js', 'b.js']);
  assert.deepEqual(turns[2]?.todos, [
    { text: 'Read', status: 'completed' },
    { text: 'Write', status: 'pending' },
  ]);
  assert.deepEqual(textsOf(turns, 'answer'), ['Asked: Which database?\nAnswered: Postgres']);
});

test('a rewind takes back the named event and all after it', async (t) => {
  const rewind = event('session.snapshot_rewind', { upToEventId: 'second' });
  const abandoned = [user('Two.', {}, { id: 'second' }), says('Did two.')];
  const { turns } = await read(t, user('One.'), says('Did one.'), ...abandoned, rewind, user('Three.'));
  assert.deepEqual(
    turns.map(({ text }) => text),
    ['One.', 'Did one.', 'Three.'],
  );
});

test('a limit and an interruption are told from other errors', async (t) => {
  const endingAfter = async (last: object) => (await read(t, user('Go.'), last)).turns.at(-1)?.ending;
  assert.equal(await endingAfter(event('session.error', { errorType: 'quota', message: 'No more.' })), 'rate_limit');
  assert.equal(await endingAfter(event('session.error', { statusCode: 429, message: 'Slow down.' })), 'rate_limit');
  assert.equal(await endingAfter(event('abort', { reason: 'user_initiated' })), 'interrupted');
});

test('the store lists each session once, in either layout, wherever COPILOT_HOME is', (t) => {
  const sandbox = createSandbox(t);
  const log = jsonLines([user('Go.')]);
  for (const file of ['old.jsonl', 'moved.jsonl', 'moved/events.jsonl'])
    sandbox.write(`own/session-state/${file}`, log);
  sandbox.write('own/session-state/unused/workspace.yaml', 'id: unused\n');
  sandbox.write('own/session-state/.DS_Store', 'x');
  const surroundings = { ...sandbox.surroundings, env: { COPILOT_HOME: 'own', COPILOT_AGENT_SESSION_ID: 'old' } };
  const list = () => store.list(surroundings, assert.fail).sort((a, b) => a.location.localeCompare(b.location));

  const before = list();
  sandbox.write('own/session-state/moved/workspace.yaml', 'name: Renamed\n');

  assert.deepEqual(
    before.map(({ id, location }) => [id, path.basename(location)]),
    [
      ['moved', 'events.jsonl'],
      ['old', 'old.jsonl'],
    ],
  );
  assert.notEqual(list()[0]?.stamp, before[0]?.stamp);
  assert.equal(store.callingSession?.(surroundings), 'old');
  assert.deepEqual(store.list(sandbox.surroundings, assert.fail), []);
});

test('a title is read from each form of YAML scalar', (t) => {
  const sandbox = createSandbox(t);
  const titles = {
    'plain text': 'plain text',
    'folded\n  over lines': 'folded over lines',
    '|-\n  first\n\n  cwd: second': 'first cwd: second',
    "'it''s: here'": "it's: here",
    '"tab\\t\\"quoted\\""': 'tab\t"quoted"',
    null: undefined,
  };
  for (const [written, title] of Object.entries(titles)) {
    const yaml = `\ufeffcwd: C:\\work\nname: ${written}\nbranch: main\n`.replaceAll('\n', '\r\n');
    assert.deepEqual(readWorkspace(sandbox.write('workspace.yaml', yaml)), {
      cwd: 'C:\\work',
      name: title,
      branch: 'main',
    });
  }
});
