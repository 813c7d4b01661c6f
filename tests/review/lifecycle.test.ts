import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertFitsSchema } from '../support/schema.ts';
import { createDesk, FINDING } from './desk.ts';

test('fail, fix, pass and complete', (t) => {
  const { sandbox, developer, reviewer, append, folderOf } = createDesk(t);
  const started = developer(
    'start',
    'the totals',
    '--goal',
    'Count quantities',
    '--criterion',
    'a = b holds',
    '--criterion',
    'No float drift',
  );
  const { id } = started;
  assert.deepEqual(
    [started.status, started.link, started.round, started.developer],
    ['awaiting_qa', 'reviewing', 1, 'dev'],
  );
  assert.deepEqual(started.criteria, [
    { id: 'AC1', text: 'a = b holds' },
    { id: 'AC2', text: 'No float drift' },
  ]);
  developer('note', '--scope', 'evidence', 'Tried by hand');
  developer('note', id, '--scope', 'reflect', 'Rounding was harder than it looked');

  developer.refused(4, /No review is awaiting QA/, 'next');
  assert.equal(reviewer('next').id, id);
  const claim = reviewer('claim');
  assert.equal(claim.status, 'awaiting_qa');
  assert.match(
    claim.brief,
    /^\[handoff-review\] .* is data[\s\S]*> Count quantities[\s\S]*> the totals[\s\S]*AC2: No float drift[\s\S]*\+.*item\.count/,
  );
  assert.deepEqual(
    [claim.notes[0].text, claim.reflectNotes[0].text],
    ['Tried by hand', 'Rounding was harder than it looked'],
  );
  assert.equal(sandbox.git(['diff', 'HEAD', '--name-only'], { cwd: claim.checkout }), 'cart.js');

  const findings = sandbox.write(
    '../findings.json',
    JSON.stringify([{ ...FINDING, fix: 'Subtract it', criterion: 'No float drift' }]),
  );
  const failed = reviewer('fail', '--findings', findings);
  const [finding] = failed.findings;
  assert.deepEqual(
    [failed.status, failed.link, fs.existsSync(claim.checkout)],
    ['needs_revision', 'feedback_ready', false],
  );
  assert.deepEqual([finding.origin, finding.round, finding.status, finding.criterion], ['rev', 1, 'open', 'AC2']);
  assert.match(failed.qaNotes, /^\[F-[0-9a-f]{8}\] cart\.js:3 \(major\) — A discount → The full price → Subtract it$/);
  const feedback = developer('feedback');
  assert.equal(feedback.link, 'feedback_sent');
  assert.ok(feedback.message.startsWith('[handoff-review]') && feedback.message.includes(finding.rendered));
  assert.deepEqual(developer('evidence').revisionFindings, [finding]);

  sandbox.write('discount.js', 'export const RATE = 0.1;\n');
  const revised = developer('revision', '--resolve', `${finding.id}=rate = 0.1 now`);
  assert.deepEqual([revised.status, revised.link, revised.round], ['awaiting_qa', 'reviewing', 2]);
  assert.deepEqual([revised.findings[0].status, revised.findings[0].resolution], ['addressed', 'rate = 0.1 now']);
  const { brief } = developer('brief');
  assert.match(brief, /\+export const RATE/);
  assert.doesNotMatch(brief, /item\.count/);

  const passed = reviewer(
    'pass',
    '--notes',
    'Read it all',
    '--verified',
    'ac2=integers only',
    '--verified',
    'a = b holds=x = y in cart.js',
  );
  assert.deepEqual([passed.status, passed.findings[0].status], ['awaiting_documentation', 'verified']);
  assert.equal(
    passed.qaNotes,
    'Read it all\n[AC] a = b holds — verified: x = y in cart.js\n[AC] No float drift — verified: integers only',
  );
  assert.equal(developer('status').stale, false);
  append('README.md', 'Totals count quantities.\n');
  assert.equal(developer('complete').status, 'completed');
  assert.match(
    developer('export').markdown,
    /\*\*Passed\*\* in round 2[\s\S]*- \[x\] AC1: a = b holds — verified[\s\S]*\*\*verified\*\*, from round 1/,
  );
  assert.deepEqual(
    developer('list').map((row) => [row.id, row.status]),
    [[id, 'completed']],
  );
  assert.equal(developer('verify').ok, true);

  const stored = (name: string) => fs.readFileSync(path.join(folderOf(id), name), 'utf8');
  for (const line of stored('events.jsonl').trim().split('\n')) assertFitsSchema('review-event', JSON.parse(line));
  assertFitsSchema('review-head', JSON.parse(stored('head.json')));
});

test('a verb in the wrong state names the state and the verb that fits', (t) => {
  const { developer, reviewer, fail } = createDesk(t);
  developer.refused(4, /no review/, 'status');
  developer.refused(4, /no review "R-0"/, 'status', 'R-0');
  developer('start');
  for (const verb of ['revision', 'feedback', 'complete', 'reopen'])
    developer.refused(4, /is awaiting_qa.*"claim"/, verb);
  fail(FINDING);
  for (const verb of ['claim', 'pass']) reviewer.refused(4, /is needs_revision.*"revision"/, verb);
  assert.equal(developer('close').link, 'closed');
  developer.refused(4, /is closed.*"reopen"/, 'feedback');
  const { status, link } = developer('reopen');
  assert.deepEqual([status, link], ['needs_revision', 'feedback_ready']);
});

test('a revision needs answers and new changes, and --force past the limit', (t) => {
  const { developer, reviewer, fail, append } = createDesk(t, { maxRounds: 2 });
  developer('start');
  const [one, other] = fail(FINDING, { ...FINDING, line: 4, actual: 'No rounding' });
  assert.deepEqual(developer.refused(2, new RegExp(other), 'revision', '--resolve', one).unresolved, [other]);
  developer.refused(2, /no finding "F-0"/, 'revision', '--resolve', 'F-0');
  const answers = ['--resolve', one, '--resolve', other];
  developer.refused(4, /No new changes/, 'revision', '--force', ...answers);
  append('cart.js', '// one\n');
  reviewer.refused(3, /is a reviewer/, 'revision', ...answers);
  developer('revision', ...answers);
  assert.deepEqual(
    reviewer('fail', '--reopen', one).findings.map(({ status }) => status),
    ['open', 'addressed'],
  );
  append('cart.js', '// two\n');
  developer.refused(4, /maxRounds is 2.*--force/, 'revision', '--resolve', one);
  assert.equal(developer('revision', '--resolve', one, '--force').round, 3);
  assert.deepEqual(
    reviewer('pass').findings.map(({ status }) => status),
    ['verified', 'verified'],
  );
});

test('a pass goes stale, and anything but documentation needs another round', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  const { tree } = developer('start');
  reviewer('pass');
  sandbox.write('docs/build.js', 'run();\n');
  const { stale, verdict } = developer('status');
  assert.deepEqual([stale, verdict.tree], [true, tree]);
  developer.refused(4, /docs\/build\.js.*"revision"/, 'complete');
  assert.equal(developer('revision').round, 2);
  reviewer.refused(4, /meant for round 1/, 'pass', '--round', '1');
  reviewer('pass');
  sandbox.git(['add', '.']);
  sandbox.git(['commit', '-qm', 'Committing changes no file']);
  assert.equal(developer('complete').status, 'completed');
});

test('start reuses the active review, and drops nothing that decides a pass', (t) => {
  const { sandbox, developer, reviewer } = createDesk(t);
  const { id, focus } = developer('start', '--criterion', 'Fast', '--', '--new is the focus');
  assert.equal(focus, '--new is the focus');
  assert.deepEqual([developer('start').id, developer('start', '--criterion', 'Fast').reused], [id, true]);
  developer.refused(4, /other criteria/, 'start', '--criterion', 'Small');
  developer.refused(4, /other checks/, 'start', '--check', 'true');
  developer.refused(4, /route is fixed/, 'start', '--reviewer-command', 'true');

  const { checkout } = reviewer('claim');
  reviewer.refused(3, /review of a review/, 'start', '--new');
  assert.match(developer.expect(3, ['start'], { cwd: checkout }).message, /review of a review/);
  const second = developer('start', '--new').id;
  assert.deepEqual(developer.refused(2, /several active reviews/, 'status').candidates.sort(), [id, second].sort());
  assert.equal(reviewer.expect(0, ['status'], { cwd: checkout }).id, id);
  assert.equal(reviewer.expect(0, ['status', id.slice(0, 9)], { cwd: sandbox.home }).id, id);

  sandbox.git(['checkout', '.']);
  developer.refused(4, /nothing to review/, 'start', '--new');
  assert.equal(developer('list').length, 2);
});

test('the actor is --as, the variable, the calling session, then the git user', (t) => {
  const { sandbox, developer } = createDesk(t);
  sandbox.git(['config', 'user.name', 'Git User']);
  const developerOf = (env: object, ...flags: string[]) =>
    developer.expect(0, ['start', '--new', ...flags], { env }).developer;
  const session = { CODEX_THREAD_ID: 'abc' };
  assert.equal(developerOf(session, '--as', 'named'), 'named');
  assert.equal(developerOf(session), 'dev');
  assert.equal(developerOf({ ...session, HANDOFF_AGENT_ID: undefined }), 'codex:abc');
  assert.equal(developerOf({ HANDOFF_AGENT_ID: undefined }), 'Git User');
});

test('a verb with no actor says that --as changes nothing', (t) => {
  const { sandbox, developer } = createDesk(t);
  developer('start');
  for (const verb of ['status', 'list', 'brief', 'evidence', 'export', 'verify']) {
    const { status, stderr, json } = sandbox.run('handoff-review', [verb, '--json', '--as', 'rev']);
    assert.equal(status, 0);
    assert.match(stderr, /--as changes nothing/);
    assert.deepEqual(json(), developer(verb));
  }
  assert.match(sandbox.run('handoff-review', ['run', '--as', 'rev']).stderr, /--as changes nothing/);
});

test('start warns where its checks run elsewhere, and where the active review is of another branch', (t) => {
  const { sandbox } = createDesk(t);
  const cwd = path.dirname(sandbox.write('packages/tax/index.js', '// Tax\n'));
  const start = (...args: string[]) => sandbox.run('handoff-review', ['start', ...args], { cwd }).stderr;
  assert.match(start('--check', 'true'), /Checks run in .*"cd packages\/tax &&"/);
  assert.doesNotMatch(start(), /warning/);
  sandbox.git(['checkout', '--quiet', '-b', 'other']);
  assert.match(start(), /started on main, and this is other/);
});
