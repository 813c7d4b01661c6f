import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { canLaunch } from '../../../tools/harnesses/contract/harness.ts';
import { HARNESSES } from '../../../tools/harnesses/index.ts';
import { executable, findSystemProgram } from '../../support/sandbox.ts';
import { claudeAnswers, createProject, NEEDS_SCRIPT, ordinaryWork, promptBehind, RULE } from '../project.ts';
import { snapshot } from '../store.ts';

const TITLE = 'Continuation: Add the tax helper, with types from @types/node.';

/** As Codex does, it picks the id itself and saves its first message. */
const CODEX_SAVES_A_SESSION = `
  const id = '0199aaaa-0000-7000-8000-000000000000';
  const folder = process.env.HOME + '/.codex/sessions/2026/01/05';
  const rows = [
    { type: 'session_meta', payload: { id, cwd: process.cwd() } },
    { type: 'event_msg', payload: { type: 'user_message', message: args.at(-1) } },
  ].map((row) => JSON.stringify({ timestamp: new Date().toISOString(), ...row }) + '\\n');
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(folder + '/rollout-2026-01-05T09-00-00-' + id + '.jsonl', rows.join(''));`;

/** OpenCode is asked for its version, because that decides which flags it takes. */
const runsIn = (project) => project.starts().filter(({ args }) => args.join(' ') !== '--version');

test("off a terminal nothing starts, and the one command opens a titled session in the source's folder", (t) => {
  const project = createProject(t);
  const folder = path.dirname(project.write("it's here/a.js", ''));
  project.addSession('inner', ordinaryWork, folder);
  project.install('claude');

  const { stdout, stderr } = project.carryOn('inner', '--to', 'claude', '--effort', 'high', '--', '--verbose');

  assert.deepEqual(project.starts(), []);
  assert.match(stderr, /^Nothing was started.*\n$/);
  assert.match(stdout, /^cd .*\n$/);
  const { args, cwd } = project.paste(stdout);
  assert.equal(cwd, folder);
  for (const arg of [`--name=${TITLE}`, '--model=model-1', '--effort=high', '--verbose'])
    assert.ok(args.includes(arg), arg);
  assert.ok(promptBehind(args).includes('\\@types/node') && promptBehind(args).includes(RULE));
});

test("the source's model does not follow into another harness, and a missing harness is named", (t) => {
  const { stdout, stderr } = createProject(t).carryOn('--to', 'codex');
  assert.doesNotMatch(stdout, /--model/);
  assert.match(stderr, /warning: There is no "codex" on this PATH/);
});

test('a dry run starts nothing and writes to no harness, whatever the target', async (t) => {
  const project = createProject(t);
  for (const { command } of HARNESSES.filter(canLaunch)) project.install(command);
  const before = snapshot(project.home);

  for (const { name, program } of HARNESSES) {
    const how = program ? [(await program()).writeSession ? '--native' : '--headless'] : [];
    const { stdout } = project.carryOn('--to', name, ...how, '--dry-run', '--summarize');
    assert.ok(stdout.includes(program ? 'Would run:\ncd ' : 'Would start nothing') && stdout.includes(RULE), name);
  }

  assert.deepEqual(runsIn(project), []);
  assert.deepEqual(snapshot(project.home), before);
});

test("a headless run gets what the dry run showed, without the caller's marks, and its reply is printed", (t) => {
  const project = createProject(t);
  project.install('claude', claudeAnswers('All done.'));
  const args = ['continue', '--to', 'claude', '--headless'];
  const { prompt } = project.succeed(...args, '--dry-run', '--json').json();

  const run = project.handoff(args, { env: { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'aaaa' } });

  assert.equal(run.stdout, 'All done.\n');
  assert.match(run.stderr, /Taking the calling session[\s\S]*Session bbbb\. Open it with: cd .* --resume bbbb/);
  const [{ stdin, env }] = project.starts();
  assert.equal(stdin, prompt);
  assert.equal(env.CLAUDECODE, undefined);
});

test('a failure names the session and how to open it, but only once there is one', (t) => {
  const project = createProject(t);
  const attempt = (...more: string[]) =>
    project.handoff(['continue', 'aaaa', '--to', 'claude', '--headless', '--json', ...more]);
  assert.match(attempt('--native').json().message, /not installed/);
  assert.equal(project.succeed('sessions', '--json').json().length, 1);

  project.install('claude', 'console.error("Not logged in"); process.exit(1);');
  assert.equal(attempt().json().sessionId, undefined);
  const native = attempt('--native').json();
  assert.match(native.message, /Not logged in[\s\S]*exists, so do not continue again/);
  assert.ok(native.command.includes(`--resume ${native.sessionId}`));

  project.install('claude', claudeAnswers('Usage limit reached', { is_error: true }));
  const limited = attempt();
  assert.deepEqual([limited.status, limited.json().sessionId], [1, 'bbbb']);
  assert.match(limited.stderr, /Usage limit reached[\s\S]*--resume bbbb/);
});

test('an effort that only a headless run takes costs neither its reply nor a stray session', (t) => {
  const project = createProject(t);
  project.install('opencode', `console.log('{"type":"text","sessionID":"ses_1","part":{"text":"Done."}}');`);
  const args = ['continue', '--to', 'opencode', '--effort', 'high'];

  assert.equal(project.handoff([...args, '--native']).status, 2);
  assert.deepEqual(runsIn(project), []);
  assert.equal(project.succeed(...args, '--headless').stdout, 'Done.\n');
});

test('a folder that is gone stops a launch until --cwd names another', (t) => {
  const project = createProject(t);
  project.addSession('moved', ordinaryWork, path.join(project.folder, 'gone'));

  const refused = project.handoff(['continue', 'moved', '--to', 'codex']);

  assert.equal(refused.status, 4);
  assert.match(refused.stderr, /no longer exists.*--cwd DIR/);
  assert.equal(project.carryOn('moved', '--to', 'codex', '--cwd', '.', '--json').json().cwd, project.cwd);
  assert.match(project.carryOn('moved').stderr, /is gone, so the prompt describes/);
});

test('with a root that cannot be made, the prompt still arrives', (t) => {
  const project = createProject(t);
  project.install('codex');
  const env = { HANDOFFS_ROOT: path.join(project.write('../a-file', ''), 'store') };

  const { stdout, stderr } = project.handoff(['continue', '--to', 'codex'], { env });

  assert.match(stderr, /warning: The handoff was not saved/);
  assert.ok(promptBehind(project.paste(stdout).args).includes(RULE));
});

const canMount =
  process.platform === 'linux' && findSystemProgram('mount') && spawnSync('unshare', ['-rm', 'true']).status === 0;

test('on a read-only file system the prompt arrives at once', { skip: !canMount && 'needs unshare' }, (t) => {
  const project = createProject(t);
  project.provide('unshare', 'mount');
  project.install('codex');
  project.carryOn();
  project.addSession('later', ordinaryWork);
  const inSandbox = (...args: string[]) => {
    const script = 'for f in "$HANDOFFS_ROOT" "$HOME"; do mount --bind -o ro "$f" "$f" || exit; done; exec "$@"';
    const command = ['-rm', 'sh', '-c', script, 'sh', 'node', executable('handoff'), 'continue', 'later', ...args];
    return spawnSync('unshare', command, { cwd: project.cwd, env: project.env, encoding: 'utf8', timeout: 60_000 });
  };

  const { stdout, stderr } = inSandbox('--to', 'codex');

  assert.match(stderr, /The handoff was not saved.*read-only/);
  assert.ok(promptBehind(project.paste(stdout).args).includes(RULE));
  assert.match(inSandbox('--to', 'codex', '--native').stderr, /No Codex session was written.*leave out --native/);
});

test('at a terminal the harness starts, and its session is titled and named if it fails', {
  skip: NEEDS_SCRIPT,
}, (t) => {
  const project = createProject(t);
  project.install('codex', `${CODEX_SAVES_A_SESSION} process.exit(process.stdout.isTTY ? 7 : 1);`);

  const { status, screen } = project.onTerminal(['continue', '--to', 'codex']);

  assert.equal(status, 7, screen);
  assert.ok(promptBehind(project.starts()[0].args).includes(RULE));
  assert.match(screen, /Session 0199aaaa\S+ Open it with: cd .* codex resume 0199aaaa/);
  assert.equal(project.succeed('sessions', '--harness', 'codex', '--json').json()[0].title, TITLE);
});

test("in an agent's own terminal nothing is started and nothing is asked", { skip: NEEDS_SCRIPT }, (t) => {
  const project = createProject(t);
  project.addSession('moved', ordinaryWork, path.join(project.folder, 'gone'));
  project.install('codex');
  const env = { CLAUDE_CODE_SESSION_ID: 'aaaa' };

  assert.match(project.onTerminal(['continue', '--to', 'codex'], { env }).screen, /Nothing was started/);
  assert.equal(project.onTerminal(['continue', 'moved', '--to', 'codex'], { env }).status, 4);
  assert.match(project.onTerminal([], { env }).screen, /Usage: handoff/);
  assert.deepEqual(project.starts(), []);
});

test('handoff alone asks for a session, an installed target and a lost folder', { skip: NEEDS_SCRIPT }, (t) => {
  const project = createProject(t);
  fs.rmSync(project.source);
  project.addSession('moved', ordinaryWork, path.join(project.cwd, 'gone'));
  project.install('codex');
  project.install('pi');

  const { status, screen } = project.onTerminal([], { input: '9\n1\n2\n\n' });

  assert.equal(status, 0, screen);
  assert.match(screen, /1\. +claude-code .* Add the tax helper[\s\S]*Type a number from 1 to 1/);
  assert.match(screen, /1\. +Codex\n +2\. +pi\n +3\. +Only print the prompt[\s\S]*Where does the work go on/);
  const [{ args, cwd }] = project.starts();
  assert.ok(args.includes('--extension') && cwd === project.cwd);
  assert.match(project.succeed().stdout, /Usage: handoff/);
});
