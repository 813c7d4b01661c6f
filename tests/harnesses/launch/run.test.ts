import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { HARNESSES, requireHarness } from '../../../tools/harnesses/index.ts';
import { commandToOpen, pasteableCommand } from '../../../tools/harnesses/launch/pasteable-command.ts';
import { planHeadless, planInteractive, programFor } from '../../../tools/harnesses/launch/plan.ts';
import { isInstalled, runOnTerminal, writeLaunchFiles } from '../../../tools/harnesses/launch/run.ts';
import { runHeadless } from '../../../tools/harnesses/launch/run-headless.ts';
import { makeScratchFolder } from '../../../tools/harnesses/launch/scratch-folder.ts';
import { resolveCommand } from '../../../tools/lib/process/resolve-command.ts';
import { createSandbox } from '../../support/sandbox.ts';

const PROMPT_IS_AN_ARGUMENT = ['cline', 'kimi', 'crush'];
const MODEL_ONLY_HEADLESS = ['droid', 'crush'];

const [claude, codex] = [requireHarness('claude'), requireHarness('codex')];
const LIMITS = { timeoutMs: 60_000 };
const CLAUDE_ANSWERS = `console.log(JSON.stringify({ type: 'result', result: 'Done.', session_id: 's1' }));`;
const CODEX_ANSWERS = `console.log('{"type":"thread.started","thread_id":"t1"}\\n{"type":"turn.completed"}');`;

/** Puts a stand-in for a harness on the PATH. It records how it was started, then runs `script`. */
function withStandIn(t: TestContext, command: string, script: string) {
  const sandbox = createSandbox(t);
  const log = path.join(sandbox.folder, 'started.json');
  const source = `#!/usr/bin/env node
    const fs = require('node:fs');
    const args = process.argv.slice(2);
    const stdin = args.includes('-p') || args.includes('-') ? fs.readFileSync(0, 'utf8') : undefined;
    fs.writeFileSync(${JSON.stringify(log)}, JSON.stringify({ args, stdin, env: process.env, cwd: process.cwd() }));
    ${script}`;
  fs.writeFileSync(path.join(sandbox.binFolder, command), source, { mode: 0o755 });
  const task = { surroundings: sandbox.surroundings, prompt: 'Go.', access: 'default' } as const;
  return { sandbox, task, started: () => JSON.parse(fs.readFileSync(log, 'utf8')) };
}

test('a prompt far over the limit of an argument goes by stdin, which is ended', async (t) => {
  const { sandbox, task, started } = withStandIn(t, 'claude', CLAUDE_ANSWERS);
  const prompt = `${'long line\n'.repeat(60_000)}see @secret \ud83d`;

  const outcome = await runHeadless(claude, { ...task, prompt }, LIMITS);

  assert.deepEqual(outcome, { ok: true, text: 'Done.', sessionId: 's1' });
  assert.equal(started().stdin, `${'long line\n'.repeat(60_000)}see \\@secret \ufffd`);
  assert.equal(started().cwd, sandbox.cwd);
  assert.deepEqual(fs.readdirSync(sandbox.env.TMPDIR), []);
});

test("every harness's session markers are removed, and nothing else", async (t) => {
  const { sandbox, task, started } = withStandIn(t, 'claude', CLAUDE_ANSWERS);
  const markers = {
    CLAUDE_CODE_CHILD_SESSION: '1',
    CLAUDECODE: '1',
    CODEX_THREAD_ID: 't',
    COPILOT_AGENT_SESSION_ID: 's',
  };
  const own = { ...sandbox.env, CLAUDE_CONFIG_DIR: '/elsewhere' };
  const surroundings = { ...task.surroundings, env: { ...own, ...markers, PWD: '/stale' } };

  await runHeadless(claude, { ...task, surroundings }, LIMITS);

  assert.deepEqual(started().env, { ...own, PWD: sandbox.cwd });
});

test('a run that outlasts its limit is a failure', async (t) => {
  const { task } = withStandIn(t, 'claude', `${CLAUDE_ANSWERS} setInterval(() => {}, 1000);`);
  const outcome = await runHeadless(claude, task, { timeoutMs: 300 });
  assert.deepEqual([outcome.ok, outcome.stoppedBy], [false, 'timeout']);
  assert.match(outcome.ok ? '' : outcome.error, /did not finish in 0\.3 s/);
});

test('a crash names the session only if it was saved', async (t) => {
  const crash = `console.error('Bad flag, api_key="hunter2hunter2"'); process.exit(7);`;
  const early = await runHeadless(claude, withStandIn(t, 'claude', crash).task, LIMITS);
  assert.equal(early.sessionId, undefined);
  assert.match(early.ok ? '' : early.error, /^It exited with code 7: Bad flag(?!.*hunter2)/);

  const save = `const folder = process.env.HOME + '/.claude/projects/p';
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(folder + '/' + args[args.indexOf('--session-id') + 1] + '.jsonl', '{}');`;
  const { task, started } = withStandIn(t, 'claude', save + crash);
  const late = await runHeadless(claude, task, LIMITS);
  assert.ok(!late.ok && started().args.includes(late.sessionId));
});

test('a key that a refusal quotes is redacted', async (t) => {
  const refusal = { type: 'result', is_error: true, result: 'Invalid: api_key="hunter2hunter2"' };
  const { task } = withStandIn(t, 'claude', `console.log(JSON.stringify(${JSON.stringify(refusal)}));`);
  assert.match(JSON.stringify(await runHeadless(claude, task, LIMITS)), /"error":"Invalid: api_key(?!.*hunter2)/);
});

test('a resume that begins a new session is a failure', async (t) => {
  const { task } = withStandIn(t, 'codex', CODEX_ANSWERS);
  const outcome = await runHeadless(codex, { ...task, resume: 'wanted' }, LIMITS);
  assert.deepEqual(outcome, {
    ok: false,
    sessionId: 't1',
    error: 'It began a new session instead of resuming wanted.',
  });
});

test('a title is added afterwards where no flag takes it, and failing to add it loses nothing', async (t) => {
  const { sandbox, task } = withStandIn(t, 'codex', CODEX_ANSWERS);
  const index = sandbox.write(path.join(sandbox.home, '.codex/session_index.jsonl'), '');

  await runHeadless(codex, { ...task, title: 'Unsaved', ephemeral: true }, LIMITS);
  await runHeadless(codex, { ...task, title: 'Review:\nrounding' }, LIMITS);
  const { id, thread_name } = JSON.parse(fs.readFileSync(index, 'utf8'));
  assert.deepEqual([id, thread_name], ['t1', 'Review: rounding']);

  fs.rmSync(index);
  fs.mkdirSync(index);
  assert.deepEqual(await runHeadless(codex, { ...task, title: 'x' }, LIMITS), { ok: true, text: '', sessionId: 't1' });
});

test('a missing program or folder is an error that names it', async (t) => {
  const { sandbox, task } = withStandIn(t, 'claude', CLAUDE_ANSWERS);
  const gone = { ...task.surroundings, cwd: path.join(sandbox.cwd, 'gone') };
  assert.deepEqual([isInstalled(claude, task.surroundings), isInstalled(codex, task.surroundings)], [true, false]);
  await assert.rejects(runHeadless(codex, task, LIMITS), /Codex is not installed: there is no "codex" on the PATH/);
  await assert.rejects(runHeadless(claude, { ...task, surroundings: gone }, LIMITS), /gone: there is no such folder/);
});

test('a model or an effort that cannot be used is refused, never dropped', async () => {
  const program = await programFor(claude);
  const like = (changes: object) => ({ ...claude, program: async () => ({ ...program, ...changes }) });
  await assert.rejects(programFor(claude, { effort: 'turbo' }), /no effort "turbo"\. It takes: low, medium/);
  await assert.rejects(programFor(claude, { model: '--yolo' }), /not a model's name/);
  await assert.rejects(programFor(codex, { resume: '--last' }), /not an id/);
  await assert.rejects(programFor(like({ efforts: [] }), { effort: 'high' }), /has no effort setting/);
  await assert.rejects(programFor(like({ modelForm: 'none' }), { model: 'm' }), /cannot be told a model/);
  await assert.rejects(programFor(like({ modelForm: 'provider/model' }), { model: 'm' }), /as provider\/model/);
});

test('a pasted command runs in the right folder with its words intact, and points at the prompt', async (t) => {
  const { sandbox, started } = withStandIn(t, 'claude', '');
  const cwd = path.dirname(sandbox.write(`it's "a" $HOME folder/file`, ''));
  const surroundings = { ...sandbox.surroundings, cwd };
  const scratch = makeScratchFolder(surroundings);
  const plan = await planInteractive(claude, { surroundings, scratch, prompt: 'One.\nTwo.', title: '$(touch x) `id`' });
  assert.deepEqual(fs.readdirSync(scratch), []);
  writeLaunchFiles(plan);

  const line = pasteableCommand({ ...plan, env: { SETTING: `{"a": 'b'}` } });
  sandbox.provide('env');
  spawnSync('sh', ['-c', line], { cwd: sandbox.home, env: sandbox.env });

  assert.deepEqual([started().cwd, started().env.SETTING], [cwd, `{"a": 'b'}`]);
  assert.deepEqual(started().args, plan.command.slice(1));
  const file = /@(\S+)/.exec(started().args.at(-1))?.[1] ?? '';
  assert.equal(fs.readFileSync(file, 'utf8'), 'One.\nTwo.');
  assert.deepEqual([fs.statSync(file).mode & 0o777, fs.statSync(scratch).mode & 0o777], [0o600, 0o700]);
});

test("a session on the terminal gives back the harness's exit code", async (t) => {
  const { sandbox, started } = withStandIn(t, 'codex', 'process.exit(5);');
  const { surroundings } = sandbox;
  const plan = await planInteractive(codex, { surroundings, scratch: sandbox.env.TMPDIR, resume: 't1' });
  assert.equal((await runOnTerminal(plan)).exitCode, 5);
  assert.deepEqual(started().args, ['resume', 't1']);
});

test('the command that opens a session starts with its folder, on Windows too', async () => {
  const opening = (cwd: string, platform: NodeJS.Platform) =>
    commandToOpen(codex, 't1', { surroundings: { cwd, env: {}, platform } });
  assert.equal(await opening('/my work', 'linux'), `cd '/my work' && codex resume t1`);
  assert.equal(await opening('D:\\my work', 'win32'), 'cd /d "D:\\my work" && codex resume t1');
});

for (const harness of HARNESSES.filter(({ program }) => program)) {
  const quoted = '/deploy now\n@secret.txt said "100%" & more';

  test(`${harness.name}: neutralising twice is the same as once`, async (t) => {
    const { neutralise } = await programFor(harness);
    const { surroundings } = createSandbox(t);
    const once = neutralise(quoted, surroundings);
    assert.equal(neutralise(once, surroundings), once);
  });

  test(`${harness.name}: on Windows a launch gets through a batch file, unless its prompt is an argument`, async (t) => {
    const sandbox = createSandbox(t);
    const program = await programFor(harness);
    const surroundings = {
      ...sandbox.surroundings,
      env: { ...sandbox.env, USERPROFILE: sandbox.home },
      platform: 'win32' as const,
    };
    sandbox.write(path.join(sandbox.binFolder, `${harness.command}.cmd`), '@echo off\r\n');
    const request = {
      surroundings,
      scratch: sandbox.env.TMPDIR,
      prompt: quoted.repeat(500),
      title: quoted,
      model: program.modelForm === 'none' ? undefined : 'provider/model',
      effort: program.efforts[0],
    };
    const plans = [
      await planHeadless(harness, { ...request, access: program.canLockDown ? 'read-only' : 'write' }),
      await planInteractive(
        harness,
        MODEL_ONLY_HEADLESS.includes(harness.name) ? { ...request, model: undefined } : request,
      ),
    ];
    for (const [index, { command }] of plans.entries()) {
      const resolve = () => resolveCommand(command, surroundings);
      if (index === 0 && PROMPT_IS_AN_ARGUMENT.includes(harness.name)) assert.throws(resolve, /a batch file cannot/);
      else assert.ok(resolve().verbatim);
    }
  });
}
