import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { defaultModel } from '../../../tools/harnesses/families/opencode/default-model.ts';
import { exportDocument } from '../../../tools/harnesses/families/opencode/export-document.ts';
import { format } from '../../../tools/harnesses/families/opencode/format.ts';
import { programOf } from '../../../tools/harnesses/families/opencode/program.ts';
import { brand } from '../../../tools/harnesses/opencode/brand.ts';
import { program as installed } from '../../../tools/harnesses/opencode/program.ts';
import { NATIVE_MESSAGES } from '../../support/native-session.ts';
import { replay } from '../../support/replay.ts';
import { createSandbox, fixture } from '../../support/sandbox.ts';

const program = programOf(brand);

const NATIVE = { cwd: '/shop', title: 'Rounding', model: 'router/lab/big', messages: NATIVE_MESSAGES };
const requestWith = (env = {}) => ({
  surroundings: { cwd: '/shop', env, platform: process.platform },
  scratch: '/scratch',
  prompt: 'Review.',
});

function outcomeOf(exitCode: number, ...events: [string, object?][]) {
  const lines = events.map(([type, body]) => JSON.stringify({ type, sessionID: 'ses_1', part: body, error: body }));
  return program.readOutcome({ exitCode, stdout: lines.join('\n'), stderr: '' });
}

function withFakeProgram(t: TestContext, script: string) {
  const sandbox = createSandbox(t);
  fs.writeFileSync(path.join(sandbox.binFolder, 'opencode'), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return sandbox;
}

test("the lock adds its agent to the user's own config variable, and refuses one that it cannot read", () => {
  const lockedWith = (OPENCODE_CONFIG_CONTENT: string) =>
    program.headless({ ...requestWith({ OPENCODE_CONFIG_CONTENT }), access: 'read-only' });
  const { args, env } = lockedWith('{"model":"a/b","agent":{"mine":{}}}');
  const config = JSON.parse(env?.OPENCODE_CONFIG_CONTENT ?? '');
  const chosen = args.find((arg) => arg.startsWith('--agent='))?.slice('--agent='.length) ?? '';

  assert.deepEqual([config.model, config.agent.mine, config.agent[chosen].permission['*']], ['a/b', {}, 'deny']);
  assert.throws(() => lockedWith('// mine\n{}'), /OPENCODE_CONFIG_CONTENT/);
});

test('an effort is not dropped in silence at the terminal', () => {
  assert.throws(() => program.interactive({ ...requestWith(), effort: 'high' }, 'Hello.'), /together with --model/);
});

test('the flags are those of the version that is installed', async (t) => {
  const argsFor = async (version: string) => {
    const { surroundings } = withFakeProgram(t, `echo ${version}`);
    const request = { ...requestWith(), surroundings, model: 'a/b', effort: 'high', access: 'read-only' } as const;
    return (await installed.headless(request)).args.join(' ');
  };
  const agent = '--agent=handoff-kit-read-only';
  assert.equal(await argsFor('1.19.5'), `run --format=json --pure ${agent} --variant=high --model=a/b`);
  assert.equal(await argsFor('opencode v2.2.5'), `run --standalone --format=json ${agent} --model=a/b#high`);
});

test('the version is asked once, and again only after an upgrade or where it did not tell', async (t) => {
  const answering = (version: string) => `echo asked >> asked; echo ${version}`;
  const { surroundings, binFolder, cwd } = withFakeProgram(t, answering('1.19.5'));
  const upgradeTo = (version: string) =>
    fs.writeFileSync(path.join(binFolder, 'opencode'), `#!/bin/sh\n${answering(version)}\n`);
  const isVersion2 = async () =>
    (await installed.headless({ ...requestWith(), surroundings, access: 'write' })).args.includes('--standalone');
  const timesAsked = () => fs.readFileSync(path.join(cwd, 'asked'), 'utf8').match(/asked/g)?.length;

  assert.deepEqual(await Promise.all([isVersion2(), isVersion2()]), [false, false]);
  assert.deepEqual([await isVersion2(), timesAsked()], [false, 1]);
  upgradeTo('opencode v2.2.5');
  assert.deepEqual([await isVersion2(), await isVersion2(), timesAsked()], [true, true, 2]);
  upgradeTo('busy');
  assert.deepEqual([await isVersion2(), await isVersion2(), timesAsked()], [false, false, 4]);
});

test('the answer is the last step alone, and an error or a refused call is a failure whatever the exit code', () => {
  const callStep: [string, object?][] = [
    ['step_start'],
    ['text', { text: 'Looking.' }],
    ['step_finish', { reason: 'tool-calls' }],
  ];
  const answered = outcomeOf(0, ...callStep, ['step_start'], ['text', { text: 'Done.' }]);
  assert.deepEqual(answered, { ok: true, sessionId: 'ses_1', text: 'Done.' });
  const refused = outcomeOf(0, ['error', { name: 'APIError', data: { message: 'No credit.' } }]);
  assert.deepEqual(refused, { ok: false, sessionId: 'ses_1', error: 'No credit.' });
  assert.deepEqual(outcomeOf(1, ['error', { type: 'provider.quota', message: 'No credit.' }]), refused);
  assert.deepEqual([outcomeOf(0, ...callStep).ok, outcomeOf(0).ok], [false, false]);
});

test('a native session reads back in order, with ids that sort as OpenCode sorts them', () => {
  const document = exportDocument(NATIVE, 'build');
  const { info, lines, ofKind } = replay(format, [{ ...document }]);

  assert.deepEqual([info.title, info.model], ['Rounding', 'router/lab/big']);
  assert.deepEqual(
    lines.map((line) => line.split(':')[0]).join(' '),
    'prompt message call result call result message prompt message',
  );
  assert.equal(ofKind('result')[0]?.failed, true);
  const ids = document.messages.flatMap(({ parts }) => parts.map(({ id }) => String(id)));
  assert.deepEqual(ids, [...new Set(ids)].sort());
  for (const id of ids) assert.match(id, /^prt_[0-9a-f]{12}\w{14}$/);
});

test('an import that says nothing of the session is an error, and leaves no file', (t) => {
  const { cwd, env, surroundings } = withFakeProgram(t, 'echo Failed to read session data');
  assert.throws(() => program.writeSession?.({ ...NATIVE, cwd }, surroundings), /did not import.*Failed to read/);
  assert.deepEqual(fs.readdirSync(env.TMPDIR), []);
});

test('with no model named, it is the configured one, else the last used, else the first declared', (t) => {
  const { home, surroundings } = createSandbox(t);
  const provider = { mine: { models: { first: {}, second: {} } } };
  const modelFor = (config: object) => defaultModel(brand, JSON.stringify(config), surroundings);

  assert.throws(() => modelFor({}), /--model provider\/model/);
  assert.equal(modelFor({ provider }), 'mine/first');
  fs.cpSync(fixture('stores/opencode-1.1'), home, { recursive: true });
  assert.equal(modelFor({ provider }), 'mock/mock-1');
  assert.equal(modelFor({ provider, model: 'mine/second' }), 'mine/second');
});
