import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { sessionNamedIn } from '../../../tools/plugins/dsh/opened-session.ts';
import { createSandbox, repositoryRoot } from '../../support/sandbox.ts';
import { type Answer, createFakeHost, until } from './fake-host.ts';

// By the name under which DSH loads it.
const bundle = createRequire(path.join(repositoryRoot, 'package.json'))('handoff-kit/dsh');

const pass = () => JSON.stringify({ verdict: 'pass', notes: 'Good.' });
const fail = () => JSON.stringify({ verdict: 'fail', findings: [{ severity: 'major', expected: '19', actual: '91' }] });
const keepWorking = () => undefined;

function setUp(t: TestContext, answers: Answer[], settings: Record<string, string> = {}) {
  const sandbox = createSandbox(t);
  sandbox.git(['init', '--quiet']);
  sandbox.git(['commit', '--quiet', '--allow-empty', '--message', 'Start']);
  sandbox.write('tax.js', 'export const rate = 91;\n');
  for (const setting of Object.entries(settings)) sandbox.run('handoff', ['config', 'set', ...setting]);
  // The bundle runs in this process, so it must not see the real environment.
  const realEnv = process.env;
  process.env = sandbox.env;
  t.after(() => Object.assign(process, { env: realEnv }));

  const host = createFakeHost(t, sandbox.cwd, answers);
  bundle.apply(host.ctx);
  const implementer = host.addAgent('session-1');
  const type = (rawInput: string) => host.commands.get('handoff-review').handler({ agent: implementer, rawInput });
  const start = async () => host.agents.get(sessionNamedIn((await type('')).text));
  const notices = () => implementer.logged('command/done').map(({ text }) => text);
  return { sandbox, host, implementer, type, start, notices };
}

test('a malformed verdict gets one chance, and a second is no pass', async (t) => {
  const { start, notices } = setUp(t, [() => 'Looks good!', () => 'It really does.', pass]);
  const reviewer = await start();
  await until(() => notices().length === 1);
  assert.match(notices()[0], /Round 1 has no verdict.*\/handoff-review runs this round/s);

  assert.equal(await start(), reviewer);
  await until(() => notices().length === 2);
  assert.match(notices()[1], /Round 1 passed/);
});

test("the loop stops where the implementer changes nothing, and its findings do not pass for the user's", async (t) => {
  const { implementer, start, notices } = setUp(t, [fail, () => 'Done.'], { autoContinue: 'true' });
  await start();
  await until(() => notices().length === 1);

  assert.match(notices()[0], /no new changes/);
  const [feedback, ...others] = implementer.logged('user/message');
  assert.deepEqual([feedback.source.kind, others], ['plugin:handoff-kit', []]);
  assert.match(feedback.content[0].text, /^\[handoff-review\]/);
});

test('a round is delivered once however often it is asked for, and close stops its reviewer', async (t) => {
  const { type, start } = setUp(t, [keepWorking]);
  const reviewer = await start();
  await until(() => reviewer.logged('user/message').length > 0);

  assert.match((await type('')).text, /The reviewer is at work/);
  assert.equal((await type('feedback')).kind, 'error');
  await type('close');

  await until(() => reviewer.logged('turn/end').length > 0);
  assert.equal(reviewer.logged('user/message').length, 1);
});

test('unloading removes all that it registered; loading again locks the reviewer and leaves a stopped review', async (t) => {
  const { host, start, type, notices } = setUp(t, [fail]);
  const reviewer = await start();
  await until(() => notices().length === 1);
  assert.equal(reviewer.guards.size, 1);

  host.unload();
  assert.deepEqual([host.commands.size, reviewer.guards.size, host.bus.eventNames()], [0, 0, []]);

  bundle.apply(host.ctx);
  assert.match((await type('status')).text, /\/handoff-review feedback gives/);
  assert.deepEqual([reviewer.guards.size, reviewer.logged('user/message').length], [1, 1]);
});

test('with readOnlyReviewer off, the reviewer is not locked', async (t) => {
  const { start, notices } = setUp(t, [pass], { readOnlyReviewer: 'false' });
  const reviewer = await start();
  await until(() => notices().length === 1);
  assert.deepEqual([reviewer.guards.size, reviewer.logged('sandbox/mode')], [0, []]);
});

test('a failure is an answer to the user, never a throw', async (t) => {
  const { type } = setUp(t, []);
  const { kind, text } = await type('status');
  assert.deepEqual([kind, /no review/.test(text)], ['error', true]);
});

test('a session that is still at work is not continued', async (t) => {
  const { host, implementer } = setUp(t, []);
  const agent = { ...implementer, status: 'running' };
  const { kind, text } = await host.commands.get('handoff-continue').handler({ agent, rawInput: '' });
  assert.deepEqual([kind, /still at work/.test(text), host.agents.size], ['error', true, 1]);
});
