// Each folder of fixtures/formats/ is opened, verified and carried on. Its README says what they hold.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { installStandIn } from '../handoff/relay/track.ts';
import { fixture } from '../support/sandbox.ts';
import { openFixture } from './open-fixture.ts';

const RULE = /Never touch the public API/;
const read = (...parts: string[]) => fs.readFileSync(path.join(...parts), 'utf8');

test('a finished and repaired relay reads, and one that stopped is resumed though its session is gone', async (t) => {
  const machine = openFixture(t, 'relay');
  const { handoff, root, home } = machine;
  const relays = [];
  for (const id of fs.readdirSync(path.join(root, 'relays'))) relays.push(await handoff('relay --status', id));
  const [finished, stopped] = ['finished', 'stopped'].map((status) => relays.find((one) => one.status === status));

  assert.deepEqual(
    finished.legs.map(({ reason, gate }) => [reason, gate.ok]),
    [
      ['start', false],
      ['gate', true],
    ],
  );
  assert.deepEqual(finished.changes.files, [{ path: 'tax.js', status: 'added' }]);
  assert.equal(finished.repaired, true);

  installStandIn(machine, [{ say: 'It is the rounding.' }]);
  const { legs } = await handoff('relay --resume', stopped.id);

  assert.deepEqual(
    legs.map(({ outcome }) => outcome),
    ['quota', 'finished'],
  );
  assert.match(JSON.parse(read(home, 'starts.jsonl')).message, RULE);
  await handoff('verify --all');
});

test('an imported handoff says whose it is, and a later archive extends it and brings the work', async (t) => {
  const { handoff, fileOf, textsOf, cwd } = openFixture(t, 'export');
  await handoff('verify --all');
  assert.match((await handoff('continue discount')).prompt, /IMPORTED from `sender <sender@example.com>`/);

  const { outcome, changes } = await handoff('import --apply', fileOf('later.tar.gz'));

  assert.equal(outcome, 'fast-forwarded');
  assert.deepEqual(changes.leftOut, [{ path: '.env', reason: 'secret-file' }]);
  assert.equal((await textsOf('discount')).at(-1), 'Now round the cents.');
  assert.match(read(cwd, 'tax.js'), /RATE/);
  assert.match(read(cwd, 'cart.js'), /1 - discount/);
});

test('a sync goes on where it stood, and a review that came by it is carried on as it was allowed', async (t) => {
  const { handoff, fileOf, textsOf, git, write, folder, home } = openFixture(t, 'sync');
  const remote = path.join(folder, 'remote');
  fs.cpSync(fileOf('remote'), remote, { recursive: true });
  git(['init', '--initial-branch', 'handoff-sync'], { cwd: remote });
  git(['add', '--all'], { cwd: remote });
  git(['commit', '--message', 'Sync'], { cwd: remote });
  git(['clone', '--bare', remote, `${remote}.git`]);
  const user = '[user]\nname = desktop\nemail = desktop@example.com\n';
  write(path.join(home, '.gitconfig'), `${user}[url "${remote}.git"]\ninsteadOf = file:///srv/handoffs.git\n`);

  const { sent, received } = await handoff('sync');

  assert.deepEqual(sent, []);
  assert.deepEqual(received.map(({ kind, outcome }) => `${kind} ${outcome}`).sort(), [
    'handoff fast-forwarded',
    'review fast-forwarded',
  ]);
  assert.equal((await textsOf('discount')).at(-1), 'Now round the cents.');

  const { id } = received.find(({ kind }) => kind === 'review');
  const [finding] = (await handoff('review evidence', id)).revisionFindings;
  write('cart.js', 'export const total = (sum, discount) => Math.round(sum * (1 - discount));\n');
  await handoff('review revision --as laptop', id, '--resolve', `${finding.id}=Rounded`);
  assert.match(JSON.stringify(await handoff('review brief', id)), /passed: git diff --check/);
  assert.equal((await handoff('sync')).sent.length, 1);
  assert.equal(git(['ls-tree', 'handoff-sync:machines'], { cwd: `${remote}.git` }).split('\n').length, 2);
  await handoff('review verify --all');
});

test('a salvaged handoff keeps its loss until its source fills the gap, and a removed one stays out', async (t) => {
  const { handoff, expect, fileOf, textsOf, write, home } = openFixture(t, 'repairs');
  await handoff('verify --all');
  assert.deepEqual((await handoff('show salvaged')).loss.missing, [[6, 6]]);
  assert.match(JSON.stringify(await expect(1, 'gate salvaged')), /turns_lost/);

  assert.equal((await handoff('repair salvaged --source', fileOf('salvaged.jsonl'))).status, 'repaired');

  const [restored, last] = (await textsOf('salvaged')).slice(5);
  assert.equal(restored, 'One test still fails.');
  assert.match(last, /^The ticket is \[REDACTED/);

  const session = read(fileOf('salvaged.jsonl')).replaceAll('"salvaged"', '"unwanted"');
  write(path.join(home, '.claude/projects/shop/unwanted.jsonl'), session);
  await handoff('capture --all');
  assert.deepEqual(
    (await handoff('list')).map(({ id }) => id),
    ['salvaged'],
  );
});

test('a repaired review, log and job keep what they lost on record, and go on', async (t) => {
  const { handoff, run } = openFixture(t, 'repairs');
  const [{ id }] = await handoff('review list --all');
  await handoff('review close --as dev', id);
  await handoff('review verify --all');
  assert.equal((await handoff('review status', id)).repairs[0].lostEvents, 1);

  assert.equal((await handoff('runtime status --session refs')).steps_done, 2);
  assert.equal((await handoff('runtime resume --session drill')).steps_done, 4);
  assert.equal(run('handoff-runtime', ['run', '--', 'git', 'status']).status, 0);
  const { records } = await handoff('runtime log');
  assert.deepEqual(records.find(({ type }) => type === 'repair').missing, [[1, 1]]);
  assert.equal(records.at(-1).type, 'outcome');
});

test('a pruned review reads, and a pruned and redacted log goes on', async (t) => {
  const { handoff, run } = openFixture(t, 'upkeep');
  const [{ id, status }] = await handoff('review list --all');
  assert.equal(status, 'completed');
  await handoff('review verify --all');
  assert.match(JSON.stringify(await handoff('review export', id)), /Good/);

  assert.equal(run('handoff-runtime', ['run', '--', 'git', 'status']).status, 0);

  assert.deepEqual(
    (await handoff('runtime log')).records.map(({ seq, type }) => `${seq} ${type}`),
    ['5 prune', '6 decision', '7 outcome', '8 redaction', '9 decision', '10 outcome'],
  );
});

test('a handoff that was upgraded without its source keeps its order, and takes the source later', async (t) => {
  const { handoff } = openFixture(t, 'upgraded');
  const order = async () => (await handoff('show background --turns 1..')).map(({ seq }) => seq);
  assert.deepEqual(await order(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10]);

  await handoff('build --source', fixture('upgrade', 'logs', 'background.jsonl'));

  assert.deepEqual(await order(), [1, 2, 3, 4, 5, 6, 7, 8, 9, 11, 10]);
  await handoff('verify --all');
});

for (const [name, settings] of Object.entries({ 'install-1': '.claude/settings.json', 'install-2': '.mcp.json' })) {
  test(`the record of ${name} is enough to remove what was installed`, (t) => {
    const { run, fileOf, write, cwd } = openFixture(t, name);
    const skill = path.join(cwd, '.claude/skills/agent-handoff-and-code-review');
    fs.cpSync(fileOf('skill'), skill, { recursive: true });
    const file = write(settings, read(fileOf('settings.json')));

    const removal = run('handoff-kit', ['remove', '--project']);

    assert.equal(removal.status, 0, removal.stderr);
    assert.equal(fs.existsSync(skill), false);
    assert.doesNotMatch(fs.existsSync(file) ? read(file) : '', /handoff/);
  });
}

test('a build that was cut off is finished by the next', async (t) => {
  const { handoff, textsOf, write } = openFixture(t, 'first-release');
  assert.deepEqual(await textsOf('notes'), ['Take notes.', 'Taken.']);

  await handoff(
    'build --session notes --source',
    write('notes.txt', 'user: Take notes.\nassistant: Taken.\nuser: More.\n'),
  );

  assert.deepEqual(await textsOf('notes'), ['Take notes.', 'Taken.', 'More.']);
  await handoff('verify --all');
});

test("a report, a review's secret command and a trusted root still read", async (t) => {
  const { handoff, root, config, write, cwd } = openFixture(t, 'first-release');
  const [report] = fs.readdirSync(path.join(root, 'evidence/shop')).map((id) => path.join(root, 'evidence/shop', id));
  const { sha256, bytes } = JSON.parse(read(report, 'handoff.json')).evidenceArchive.review;
  const page = await handoff(`qa read --sha256 ${sha256} --bytes ${bytes}`, path.join(report, 'review-evidence.txt'));
  assert.match(JSON.stringify(page), /1 - discount/);

  await handoff('review verify --all');

  write('handoff.config.json', '{ "root": "handoffs" }');
  await handoff('config trust');
  assert.deepEqual(Object.values(JSON.parse(read(config, 'trusted-roots.json')).roots), [
    '/tmp/formats/first/other/handoffs',
    path.join(cwd, 'handoffs'),
  ]);
});
