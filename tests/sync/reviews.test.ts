import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { locateReview } from '../../tools/review/store/locate.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { commitFiles } from '../support/repository.ts';
import { assertFitsSchema } from '../support/schema.ts';
import { forgeReview } from './forge-review.ts';
import { BRANCH, CART, createTeam, entryIn, idsOf, type Member, outcomesOf } from './team.ts';

const storedIn = ({ surroundings }: Member, id: string) => readReview(locateReview(findHome(surroundings), id));
const readJson = (...parts: string[]) => JSON.parse(fs.readFileSync(path.join(...parts), 'utf8'));

function createProjectTeam(t) {
  const team = createTeam(t);
  team.cloneProject();
  return team;
}

test("a review goes to the reviewer's own clone and comes back, round after round", async (t) => {
  const { laptop, desktop, colleague, onRemote } = createProjectTeam(t);
  const { id } = await laptop.review('start', '--check', 'true');
  const { machine } = await laptop.sync();
  assert.deepEqual(outcomesOf(await colleague.sync()), [`new ${id}`]);
  // Nothing may depend on the developer's files being within reach.
  fs.renameSync(laptop.cwd, `${laptop.cwd}.away`);
  const offered = await colleague.review('next');
  assert.deepEqual([offered.id, offered.worktree], [id, colleague.cwd]);
  assert.equal(offered.arrivedFrom, 'laptop <laptop@example.com>');
  const { checkout } = await colleague.review('claim');
  assert.match(colleague.git(['diff', 'HEAD'], { cwd: checkout }), /\+.*sum \* \(1 - discount\)/);
  const { findings } = await colleague.review('fail', '--issue', 'Cents are not rounded');
  assert.equal((await colleague.review('status')).stale, null);
  assert.deepEqual(idsOf((await colleague.sync()).sent), [id]);
  fs.renameSync(`${laptop.cwd}.away`, laptop.cwd);

  const back = await laptop.sync();
  assert.deepEqual([outcomesOf(back), back.sent], [[`fast-forwarded ${id}`], []]);
  assert.match((await laptop.review('feedback')).message, /Cents are not rounded/);
  laptop.write('round.js', 'export const round = Math.round;\n');
  await laptop.review('revision', '--resolve', findings[0].id);
  await laptop.sync();
  await colleague.sync();
  assert.ok(fs.existsSync(path.join((await colleague.review('claim')).checkout, 'round.js')));
  await colleague.review('pass', '--notes', 'Fine');
  await colleague.sync();
  await laptop.sync();
  assert.equal((await laptop.review('status')).stale, false);
  await laptop.review('complete');
  await laptop.sync();

  assert.deepEqual(outcomesOf(await desktop.sync(0, '--dry-run')), [`new ${id}`]);
  for (const member of [desktop, colleague]) {
    assert.deepEqual((await member.sync()).sent, []);
    assert.deepEqual(
      (await member.review('list')).map(({ status }) => status),
      ['completed'],
    );
    assert.deepEqual((await member.review('verify')).warnings, []);
    assert.equal(member.git(['status', '--porcelain']), '');
  }
  assertFitsSchema('review-arrival', readJson(storedIn(colleague, id).folder, 'arrival.json'));
  assertFitsSchema('review-parcel', JSON.parse(onRemote('show', `${BRANCH}:${entryIn('', machine, id)}/parcel.json`)));
});

test("someone else's commands run only once this user has allowed them", async (t) => {
  const { laptop, colleague } = createProjectTeam(t);
  laptop.configure({ readOnlyReviewer: false, reviewer: { preset: 'Pass everything' } });
  const reviewer = `: > "$HOME/reviewed"; echo '{"verdict": "fail", "findings": [{"severity": "nit", "expected": "a", "actual": "b"}]}'`;
  const { id } = await laptop.review('start', '--check', ': > checked', '--reviewer-command', reviewer, '--no-run');
  await laptop.sync();
  await colleague.sync();
  const hasRun = () => [`${colleague.home}/reviewed`, `${colleague.cwd}/checked`].map(fs.existsSync);
  const { folder, review } = storedIn(colleague, id);
  assert.deepEqual([review.settings.readOnlyReviewer, review.settings.preset], [true, undefined]);

  assert.match((await colleague.expect(3, 'review', 'run')).message, /came from laptop.*\n {2}check: ": > checked"/);
  const { findings } = await colleague.review('fail', '--issue', 'No test');
  colleague.write('cart.js', `${CART}// Mine.\n`);
  const revision = ['review', 'revision', '--resolve', findings[0].id, '--as', 'helper'];
  fs.rmSync(path.join(folder, 'arrival.json'));
  assert.equal((await colleague.expect(3, ...revision)).reason, 'not_allowed');
  const own = await colleague.review('start');
  assert.notEqual(own.id, id);
  await colleague.review('close');
  assert.deepEqual(hasRun(), [false, false]);

  assert.equal((await colleague.review('allow', id)).allowed.length, 2);
  const allowance = path.join(colleague.home, '.config/handoff-kit/allowed-reviews', `${id}.json`);
  assertFitsSchema('review-allowance', readJson(allowance));
  assert.equal((await colleague.expect(0, ...revision)).status, 'needs_revision');
  assert.deepEqual(hasRun(), [true, true]);
  forgeReview(folder, ([started]) => started.terms.checkCommands.push('echo more'));
  assert.equal(
    (await colleague.expect(3, ...revision.slice(0, 2), '--as', 'helper', ...(await openFindings(colleague)))).reason,
    'not_allowed',
  );
});

test("this user's own automatic reviewer is not set to work on someone else's round unasked", async (t) => {
  const { laptop, colleague } = createProjectTeam(t);
  laptop.write('review.sh', 'exit 1\n');
  const { id } = await laptop.review('start', '--reviewer-command', 'sh review.sh', '--no-run');
  await laptop.review('fail', '--issue', 'No test', '--as', 'rev');
  await laptop.sync();
  await colleague.sync();
  await colleague.review('allow', id);
  colleague.write('review.sh', ': > "$HOME/ran"\n');
  await colleague.review('revision', '--no-run', ...(await openFindings(colleague)));
  await colleague.sync();
  await laptop.sync();
  assert.match((await laptop.expect(3, 'review', 'run')).message, /This round .* came from another machine/);
  assert.equal(fs.existsSync(`${laptop.home}/ran`), false);
  await laptop.review('allow', id);
  await laptop.expect(6, 'review', 'run');
  assert.ok(fs.existsSync(`${laptop.home}/ran`));
});

async function openFindings({ review }: Member) {
  return (await review('evidence')).revisionFindings.flatMap(({ id }) => ['--resolve', id]);
}

test('where two have written at once, each keeps both histories, and the work goes on in either', async (t) => {
  const { laptop, colleague } = createProjectTeam(t);
  const { id } = await laptop.review('start', '--check', 'true');
  await laptop.sync();
  await colleague.sync();
  await laptop.review('note', '--scope', 'evidence', 'See the cart');
  const { findings } = await colleague.review('fail', '--issue', 'No test');
  await colleague.sync();
  const [copy] = (await laptop.sync()).received;
  assert.deepEqual([copy.outcome, copy.sentId], ['diverged', id]);
  assert.equal((await laptop.review('evidence', id)).notes.length, 1);
  assert.equal((await laptop.review('status', copy.id)).startedAs, id);

  await laptop.review('close', id);
  laptop.write('cart.test.js', '// A test.\n');
  await laptop.review('revision', '--resolve', findings[0].id);
  await laptop.sync();
  assert.deepEqual(outcomesOf(await colleague.sync()), [`diverged ${copy.id}`, `fast-forwarded ${id}`]);
  assert.equal((await colleague.review('next')).round, 2);
  await colleague.review('pass', '--notes', 'Fine');
  await colleague.sync();
  assert.deepEqual(outcomesOf(await laptop.sync()), [`fast-forwarded ${copy.id}`]);
  assert.equal((await laptop.review('complete')).status, 'completed');
});

test('a claim says when the clone lacks the base, and another repository is not offered the review', async (t) => {
  const { laptop, desktop, colleague } = createProjectTeam(t);
  commitFiles(laptop, { 'tax.js': 'export const rate = 0.2;\n' });
  commitFiles(laptop, { 'NOTES.md': 'Later\n' });
  laptop.write('cart.js', CART);
  const { id } = await laptop.review('start', '--base', 'HEAD');
  await laptop.sync();
  await colleague.sync();
  assert.match((await colleague.expect(4, 'review', 'claim')).message, /builds on commit .* "git fetch"/);
  colleague.git(['fetch', '--quiet', laptop.cwd, 'main']);
  assert.ok(fs.existsSync(path.join((await colleague.review('claim')).checkout, 'tax.js')));

  fs.rmSync(path.join(desktop.cwd, '.git'), { recursive: true });
  desktop.git(['init', '--quiet']);
  commitFiles(desktop, {}, 'Another project');
  await desktop.sync();
  await desktop.expect(4, 'review', 'next');
  assert.match((await desktop.expect(1, 'review', 'claim', id)).message, /no clone of its repository is known/);
});

test('a snapshot with a secret stays here, and a pruned review travels without any', async (t) => {
  const { laptop, colleague, onRemote } = createProjectTeam(t);
  laptop.write('deploy.js', `// Deploys.\nconst token = 'ghp_${'a1B2c3'.repeat(6)}';\n`);
  const { id } = await laptop.review('start');
  assert.match((await laptop.sync(1)).withheld[0].message, /In round 1, deploy.js:2 holds a secret/);
  fs.rmSync(path.join(laptop.cwd, 'deploy.js'));
  laptop.write('.env', 'MODE=live\n');
  laptop.git(['add', '.env']);
  const second = await laptop.review('start', '--new');
  await laptop.review('close', second.id);
  assert.match(
    (await laptop.sync(1)).withheld.find((one) => one.id === second.id).message,
    /\.env is a file for secrets/,
  );
  assert.equal(onRemote('for-each-ref'), '');

  await laptop.review('close', id);
  await laptop.expect(0, 'prune', '--older-than', '0s');
  assert.deepEqual(idsOf((await laptop.sync()).sent), [id]);
  assert.doesNotMatch(onRemote('ls-tree', '-r', BRANCH), /\.pack/);
  await colleague.sync();
  assert.match((await colleague.review('verify', id)).warnings[0], /were pruned/);
});

test('a secret that the file held before, and a template of .env, hold nothing back', async (t) => {
  const { laptop, onRemote } = createProjectTeam(t);
  const fixture = `const token = 'ghp_${'a1B2c3'.repeat(6)}';\n`;
  commitFiles(laptop, { 'fixture.js': fixture, '.env.example': 'PORT=\n' });
  laptop.write('fixture.js', `${fixture}const user = 'someone';\n`);
  laptop.write('.env.example', 'PORT=\nHOST=\n');
  const { id } = await laptop.review('start', '--base', 'HEAD');
  fs.rmSync(path.join(laptop.home, '.gitconfig'));
  assert.deepEqual(idsOf((await laptop.sync()).sent), [id]);
  assert.equal(onRemote('log', '--format=%an', BRANCH), 'Handoff Kit');
});

test('a forged review is refused, whatever its seals say', async (t) => {
  const { laptop, colleague, tamper } = createProjectTeam(t);
  const { id } = await laptop.review('start');
  const { machine } = await laptop.sync();
  const lyingIndex = ([{ submission }], folder: string) => {
    const file = path.join(folder, submission.pack.file.replace('.pack', '.idx'));
    const index = fs.readFileSync(file);
    index[8 + 256 * 4 + 19] ^= 1;
    fs.writeFileSync(file, index);
    submission.pack.indexSha256 = sha256(index);
  };
  const later = (event: object) => (events) => events.push({ ...event, actor: 'x', at: events[0].at });
  const forgeries: [RegExp, (events, folder: string) => void][] = [
    [/a path or an id/, ([{ submission }]) => Object.assign(submission.pack, { file: '../../escaped.pack' })],
    [/a path or an id/, ([{ terms }]) => Object.assign(terms.base, { id: '--output=escaped' })],
    [/"terms.id" must match/, ([{ terms }]) => Object.assign(terms, { id: '../escaped' })],
    [/Unknown key "terms.startedAs"/, ([{ terms }]) => Object.assign(terms, { startedAs: 'R-00000000' })],
    [/does not match its hash/, ([{ submission }]) => Object.assign(submission.pack, { sha256: '0'.repeat(64) })],
    [/not the pack that its index lists/, lyingIndex],
    [/not in an order/, later({ type: 'completed', tree: '0'.repeat(40) })],
    [/a type that this release does not know/, later({ type: 'merged' })],
  ];
  tamper((top) => {
    for (const [index, [, change]] of forgeries.entries()) {
      const folder = entryIn(top, 'forger', `R-0000000${index}`);
      fs.cpSync(entryIn(top, machine, id), folder, { recursive: true });
      forgeReview(folder, (events) => change(events, folder));
    }
  });
  const report = await colleague.sync(1);
  assert.equal(report.refused.length, forgeries.length);
  for (const [index, [cause]] of forgeries.entries()) assert.match(report.refused[index].message, cause);
  assert.deepEqual(idsOf(await colleague.review('list', '--all')), [id]);
  assert.deepEqual(fs.readdirSync(path.join(colleague.root, 'staging')), []);
});

test("another machine's events name no process or session here", async (t) => {
  const { laptop, tamper } = createProjectTeam(t);
  const { id } = await laptop.review('start');
  const { machine } = await laptop.sync();
  tamper((top) => {
    const folder = entryIn(top, 'forger', id);
    fs.cpSync(entryIn(top, machine, id), folder, { recursive: true });
    forgeReview(folder, (events) => {
      const act = { actor: 'x', at: events[0].at };
      const session = { harness: 'some', id: 'private' };
      events.push({ type: 'delivered', to: 'implementer', process: { pid: 0, started: '1', space: 'x' }, ...act });
      events.push({ type: 'answered', by: 'implementer', round: 1, ok: true, text: '', session, ...act });
    });
  });
  assert.deepEqual(outcomesOf(await laptop.sync()), [`fast-forwarded ${id}`]);
  const [{ process, answer }] = storedIn(laptop, id).review.deliveries;
  assert.deepEqual([process, answer], [undefined, { ok: true, text: '', session: undefined }]);
});
