// The server runs outside the agent's sandbox. Where it can, a test also shows the command line doing what is refused.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createDesk, FINDING } from '../review/desk.ts';
import { executable, type Sandbox } from '../support/sandbox.ts';
import { connect, storeSession } from './client.ts';

const PRIVATE = 'the private words';

/** A program that leaves a trace when it runs. */
function tripwire(sandbox: Sandbox, name: string) {
  const [program, trace] = [path.join(sandbox.binFolder, name), path.join(sandbox.folder, `${name}.ran`)];
  fs.writeFileSync(program, `#!/bin/sh\necho >> ${trace}\n`, { mode: 0o755 });
  return { program, hasRun: () => fs.existsSync(trace), reset: () => fs.rmSync(trace) };
}

/** A repository with an uncommitted file, which the caller must not get to see. */
function otherRepository(sandbox: Sandbox, cwd = path.join(sandbox.folder, 'other')) {
  sandbox.write(path.join(cwd, 'notes.txt'), `${PRIVATE}\n`);
  sandbox.git(['init', '--quiet'], { cwd });
  sandbox.git(['commit', '--quiet', '--allow-empty', '--message', 'Begin'], { cwd });
  return cwd;
}

const grantConsent = (sandbox: Sandbox) => sandbox.run('handoff-qa', ['consent', 'grant', '--global']);
const askForWork = (log) => log.user('Count the items');

test('an option of the verb that the tool does not list is refused', async (t) => {
  const { sandbox } = createDesk(t);
  const { program, hasRun } = tripwire(sandbox, 'claude');
  storeSession(sandbox, 'one', askForWork);
  const { refused } = await connect(t, sandbox);
  const attempts: [string, object, object][] = [
    ['review_start', {}, { check: [program], reviewer: 'claude-code', reviewerCommand: program, 'no-run': false }],
    ['review_revision', {}, { force: true, noRun: false, noSummary: false }],
    ['get_continuation', { id: 'one' }, { to: 'claude-code', headless: true, summarize: true, cwd: sandbox.home }],
    ['get_brief', { id: 'one' }, { source: program }],
    ['review_evidence', {}, { requireConsent: false, output: sandbox.home }],
  ];
  for (const [tool, needed, forbidden] of attempts) {
    for (const [key, value] of Object.entries(forbidden)) {
      await refused(new RegExp(`Unknown key "${key}"`), tool, { ...needed, [key]: value });
    }
  }
  assert.equal(hasRun(), false);
});

test('text that looks like an option or a file stays text', async (t) => {
  const { sandbox, developer } = createDesk(t);
  const { program, hasRun } = tripwire(sandbox, 'check');
  const file = sandbox.write(path.join(sandbox.home, 'findings.json'), JSON.stringify([FINDING]));
  const { call, refused } = await connect(t, sandbox);
  await call('review_start', { focus: `--check=${program}`, goal: `@${file}` });
  const { focus, goal } = developer('status');
  assert.deepEqual([focus, goal, hasRun()], [`--check=${program}`, `@${file}`, false]);
  await refused(/"findings" must be of type array/, 'review_fail', { round: 1, as: 'other', findings: file });
});

test('an id is never a path, and a ref never an option', async (t) => {
  const { sandbox } = createDesk(t);
  grantConsent(sandbox);
  const log = path.join(sandbox.cwd, 'log.jsonl');
  fs.renameSync(storeSession(sandbox, 'elsewhere', askForWork), log);
  const { refused } = await connect(t, sandbox);
  for (const id of [log, 'log.jsonl', '../../work/log.jsonl', '-', `--source=${log}`]) {
    await refused(/^No session or handoff/, 'get_brief', { id });
  }
  await refused(/^No session or handoff/, 'review_start', { from: log });
  await refused(/^There is no review/, 'review_status', { id: '../..' });
  const written = path.join(sandbox.home, 'written');
  await refused(/^Unknown ref/, 'review_evidence', { base: `--output=${written}` });
  await refused(/^Unknown ref/, 'review_evidence', { head: `--output=${written}` });
  await refused(/^Unknown ref/, 'review_start', { base: `--output=${written}` });
  assert.deepEqual(
    fs.readdirSync(sandbox.home).filter((name) => name.startsWith('written')),
    [],
  );
});

test('evidence needs the consent that the user has recorded', async (t) => {
  const { sandbox } = createDesk(t);
  const { call, refused } = await connect(t, sandbox);
  const range = { includeWorkingTree: true };
  await refused(/^No consent.*consent grant" \(on the command line; no tool does this\)/, 'review_evidence', range);
  sandbox.run('handoff-qa', ['consent', 'grant']);
  assert.match(await call('review_evidence', range), /item\.price \* item\.count/);
  sandbox.run('handoff-qa', ['consent', 'revoke']);
  await refused(/was revoked/, 'review_evidence', range);
});

test("a review's stored checks are not run, and the command that runs them works", async (t) => {
  const { sandbox, developer, fail, append } = createDesk(t);
  const check = tripwire(sandbox, 'check');
  developer('start', '--check', 'check');
  check.reset();
  const [finding] = fail(FINDING);
  append('cart.js', '// Fixed.\n');

  const { call, refused } = await connect(t, sandbox);
  await call('review_start');
  const note = `It's "fixed" --now; $(check)`;
  const answer = await refused(/^No round was opened/, 'review_revision', { resolve: [{ finding, note }] });
  assert.deepEqual([check.hasRun(), developer('status').round], [false, 1]);

  for (const name of ['handoff', 'handoff-review'])
    fs.symlinkSync(executable(name), path.join(sandbox.binFolder, name));
  spawnSync('sh', ['-c', answer.split('\n\n')[1]], { cwd: sandbox.cwd, env: sandbox.env });
  assert.equal(check.hasRun(), true);
  assert.equal(developer('status').rounds[1].resolutions[0].note, note);
});

for (const [what, settings] of Object.entries({
  reviewer: { reviewer: { harness: 'claude-code' } },
  summary: { autoSummarize: true },
})) {
  test(`the automatic ${what} of the user's config is not started`, async (t) => {
    const { sandbox, fail, append, as } = createDesk(t, settings);
    const agent = tripwire(sandbox, 'claude');
    storeSession(sandbox, 'one', askForWork);
    const { call } = await connect(t, sandbox);
    const started = await call('review_start', { from: 'one' });
    if (what === 'reviewer') assert.match(started, /the user can, with: handoff.review run R-\w+$/);
    const [finding] = fail(FINDING);
    append('cart.js', '// Fixed.\n');
    await call('review_revision', { resolve: [{ finding }] });
    assert.equal(agent.hasRun(), false);

    await as('dev').start('start', '--new', '--from', 'one').ended;
    assert.equal(agent.hasRun(), true);
  });
}

test("a review's stored reviewer command is not started", async (t) => {
  const { sandbox, developer, fail, append } = createDesk(t);
  const agent = tripwire(sandbox, 'judge');
  developer('start', '--reviewer-command', 'judge', '--no-run');
  const { call } = await connect(t, sandbox);
  await call('review_start');
  const [finding] = fail(FINDING);
  append('cart.js', '// Fixed.\n');
  await call('review_revision', { resolve: [{ finding }] });
  assert.equal(agent.hasRun(), false);
});

test("no folder, review or session leads to another repository's files", async (t) => {
  const { sandbox, developer } = createDesk(t);
  grantConsent(sandbox);
  const other = otherRepository(sandbox);
  otherRepository(sandbox, path.join(sandbox.cwd, 'nested'));
  fs.symlinkSync(other, path.join(sandbox.cwd, 'link'));
  sandbox.write('pointer/.git', `gitdir: ${other}/.git\n`);
  sandbox.write('.git/worktrees/forged/gitdir', `${other}/.git\n`);
  const { id } = developer.expect(0, ['start'], { cwd: other });
  storeSession(sandbox, 'abroad', askForWork, other);
  assert.ok(sandbox.run('handoff', ['continue', 'abroad']).stdout.includes(PRIVATE));

  const { call, refused } = await connect(t, sandbox);
  for (const folder of [other, '../other', 'link', 'pointer', 'nested', '..', 'absent', 'a\0b']) {
    await refused(/is not a folder that is served here/, 'review_evidence', { folder, includeWorkingTree: true });
  }
  for (const tool of ['review_claim', 'review_brief', 'review_status', 'review_feedback', 'review_revision']) {
    await refused(/is not served here/, tool, { id });
  }
  await refused(/whose files are not served here\. get_brief/, 'get_continuation', { id: 'abroad' });
  assert.match(await call('get_brief', { id: 'abroad' }), /Count the items/);
});

test('a link in the working tree is shown as a link', async (t) => {
  const { sandbox } = createDesk(t);
  grantConsent(sandbox);
  fs.symlinkSync(sandbox.write(path.join(sandbox.home, 'notes.js'), `// ${PRIVATE}\n`), path.join(sandbox.cwd, 'a.js'));
  const evidence = await (await connect(t, sandbox)).call('review_evidence', { includeWorkingTree: true });
  assert.deepEqual([evidence.includes('a.js'), evidence.includes(PRIVATE)], [true, false]);
});

test("git's config cannot move the working tree to other files", async (t) => {
  const { sandbox } = createDesk(t);
  grantConsent(sandbox);
  storeSession(sandbox, 'one', askForWork);
  sandbox.git(['config', 'core.worktree', otherRepository(sandbox)]);
  const { refused } = await connect(t, sandbox);
  await refused(/puts its files in another folder/, 'review_evidence', { includeWorkingTree: true });
  await refused(/puts its files in another folder/, 'review_start');
  await refused(/puts its files in another folder/, 'get_continuation', { id: 'one' });
});

test("no program that git's config names is run", async (t) => {
  const { sandbox } = createDesk(t);
  grantConsent(sandbox);
  storeSession(sandbox, 'one', askForWork);
  const { program, hasRun } = tripwire(sandbox, 'named');
  sandbox.write('.gitattributes', '* filter=own diff=own\n');
  const keys = [
    'core.fsmonitor',
    'core.pager',
    'diff.external',
    'diff.own.textconv',
    'filter.own.clean',
    'gpg.program',
  ];
  for (const key of keys) sandbox.git(['config', key, program]);
  fs.mkdirSync(path.join(sandbox.cwd, '.git/hooks'), { recursive: true });
  fs.copyFileSync(program, path.join(sandbox.cwd, '.git/hooks/post-index-change'));

  const { call } = await connect(t, sandbox);
  await call('review_evidence', { includeWorkingTree: true });
  await call('get_continuation', { id: 'one' });
  await call('review_start');
  await call('review_claim', { as: 'other' });
  assert.equal(hasRun(), false);
  sandbox.git(['diff']);
  assert.equal(hasRun(), true);
});

test('git fetches no missing object through a program', async (t) => {
  const { sandbox } = createDesk(t);
  grantConsent(sandbox);
  const { program, hasRun } = tripwire(sandbox, 'upload');
  const remote = { url: otherRepository(sandbox), promisor: 'true', uploadpack: program };
  for (const [key, value] of Object.entries(remote)) sandbox.git(['config', `remote.origin.${key}`, value]);
  const missing = '1'.repeat(40);
  const { client } = await connect(t, sandbox);
  assert.equal((await client.callTool({ name: 'review_evidence', arguments: { base: missing } })).isError, true);
  assert.equal(hasRun(), false);
  assert.throws(() => sandbox.git(['cat-file', '-t', missing]));
  assert.equal(hasRun(), true);
});
