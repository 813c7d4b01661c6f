// A sync that is killed, and a remote that holds anything at all.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { faultOf } from '../../tools/lib/errors/best-effort.ts';
import { openFile } from '../../tools/lib/files/byte-source.ts';
import { findHome } from '../../tools/lib/handoff-root.ts';
import { travellingFilesOf } from '../../tools/review/exchange/outgoing.ts';
import { takeInReview } from '../../tools/review/exchange/take-in.ts';
import { reviewText } from '../../tools/review/report/text.ts';
import { viewOf } from '../../tools/review/report/view.ts';
import { allRepositoryFolders } from '../../tools/review/store/layout.ts';
import { locateReview, reviewFoldersIn } from '../../tools/review/store/locate.ts';
import { readReview } from '../../tools/review/store/read.ts';
import { entriesOf, entryOf } from '../../tools/sync/layout.ts';
import { FUZZ } from '../support/fuzz.ts';
import { runInProcess } from '../support/in-process.ts';
import { forgeReview } from '../sync/forge-review.ts';
import { createTeam, type Member } from '../sync/team.ts';
import { damage, remember } from './damage.ts';
import { disksOf, PAGE_BYTES } from './disks.ts';
import { createKiller } from './killer.ts';
import { FLIPS, seededChoice } from './seeded-choice.ts';
import { namesUnder, numbered, STACK_TRACE } from './site.ts';

test('killed while it takes in and sends, a sync leaves all whole, and the next one finishes the work', async (t) => {
  const { laptop, desktop, colleague, cloneProject, onRemote } = createTeam(t);
  cloneProject();
  const { id } = await laptop.review('start');
  const killer = createKiller(t, desktop);
  const notesOf = async ({ review }: Member) => (await review('evidence', id)).notes.map(({ text }) => text);
  let round = 0;
  while (killer.hasKillsLeft()) {
    round++;
    await laptop.build('long', numbered('Turn', round));
    await laptop.build(`new-${round}`, ['A new task']);
    await laptop.review('note', '--scope', 'evidence', `Note ${round}`);
    await laptop.sync();
    await desktop.build('own', numbered('Own turn', round));
    if (killer.attempt('handoff', desktop.syncWords)) continue;

    assert.ok([round - 1, round].includes(desktop.handoffs().long.length));
    await desktop.review('verify', '--all');
    assert.deepEqual((await desktop.sync()).warnings, []);
    assert.deepEqual([desktop.handoffs().long.length, await notesOf(desktop)], [round, numbered('Note', round)]);
  }
  killer.sayWhereKillsLanded();
  for (const member of [laptop, colleague]) {
    await member.sync();
    assert.deepEqual(member.handoffs(), desktop.handoffs());
  }
  assert.equal(Object.keys(colleague.handoffs()).length, round + 2);
  assert.equal((await desktop.review('list')).length, 1);
  onRemote('fsck', '--strict');
});

test('a sync on a full disk says so and leaves all whole, and the next one finishes the work', async (t) => {
  const { laptop, desktop, onRemote } = createTeam(t);
  const disks = disksOf(t, desktop);
  if (!disks) return;
  await laptop.build('theirs', ['Turn 1']);
  await laptop.sync();
  await desktop.build('own', ['Own turn']);
  const restore = remember(desktop, desktop.root);
  let pages = 0;
  for (; ; pages += 1 + (pages >> 1)) {
    restore();
    const { status, stderr } = disks.withFreeBytes(pages * PAGE_BYTES, 'handoff', ...desktop.syncWords);
    assert.deepEqual(desktop.handoffs().own, ['Own turn']);
    if (status !== 0) assert.match(stderr, /the disk is full/);
    assert.doesNotMatch(stderr, STACK_TRACE);
    await desktop.sync();
    assert.deepEqual(desktop.handoffs(), { own: ['Own turn'], theirs: ['Turn 1'] }, `${pages} pages`);
    if (status === 0) break;
  }
  assert.ok(pages > 0, 'The disk was never too full.');
  await laptop.sync();
  assert.deepEqual(laptop.handoffs(), desktop.handoffs());
  onRemote('fsck', '--strict');
  t.diagnostic(`it fitted in ${pages} pages`);
});

test('a handoff that is damaged on the remote is refused, or arrives as it was sent', async (t) => {
  const { laptop, desktop, tamper, remote } = createTeam(t);
  const [below, turns] = [seededChoice(t.name), numbered('Turn', 4)];
  await laptop.build('s1', turns);
  await laptop.sync();
  const restore = remember(laptop, remote);
  for (let flip = 0; flip < FLIPS * 2; flip++) {
    restore();
    fs.rmSync(desktop.root, { recursive: true, force: true });
    tamper((top) => {
      const files = namesUnder(top).filter((name) => /^machines.*s1.[^.]+\./.test(name));
      damage(path.join(top, files[below(files.length)]), below);
    });
    const { status, stdout, stderr } = await runInProcess(desktop, desktop.syncWords);
    const { s1 } = desktop.handoffs();
    if (s1) assert.deepEqual(s1, turns);
    else assert.ok(status !== 0 && /\bs1\b/.test(stdout + stderr), `${stdout}${stderr}`);
    assert.doesNotMatch(stderr, STACK_TRACE);
  }
});

test('the locks of a git that was killed, and a lost state or mirror, stop nothing', async (t) => {
  const { laptop, desktop } = createTeam(t);
  await laptop.build('s1', ['Turn 1']);
  await laptop.sync();
  const folder = path.join(laptop.root, 'sync');
  const find = (end: string) => path.join(folder, namesUnder(folder).find((name) => name.endsWith(end)) as string);
  const mishaps = [
    () => ['refs/draft', 'fetched/handoff-sync'].map((ref) => fs.writeFileSync(`${find(ref)}.lock`, '')),
    () => fs.writeFileSync(find('state.json'), '{'),
    () => fs.rmSync(find('mirror'), { recursive: true }),
  ];
  for (const [index, mishap] of mishaps.entries()) {
    mishap();
    await laptop.build('s1', numbered('Turn', index + 2));
    assert.deepEqual((await laptop.sync()).warnings, []);
    await desktop.sync();
    assert.deepEqual(desktop.handoffs(), laptop.handoffs());
  }
});

test('a review with any value in any field, sealed anew, is refused with a message or reads', async (t) => {
  const { laptop, colleague, cloneProject } = createTeam(t);
  cloneProject();
  const { id } = await laptop.review('start', '--check', 'true', '--criterion', 'It adds up');
  await laptop.review('claim', '--as', 'rev');
  await laptop.review('fail', '--issue', 'No test', '--as', 'rev');
  const [sender, receiver] = [laptop, colleague].map(({ surroundings }) => findHome(surroundings));
  const files = travellingFilesOf(sender, locateReview(sender, id), 'shop');
  const folder = path.join(colleague.folder, 'parcel');
  const open = (name: string) =>
    fs.existsSync(path.join(folder, name)) ? openFile(path.join(folder, name)) : undefined;
  const fieldsOf = (holder: object): [object, string][] =>
    Object.entries(holder).flatMap(([key, value]) => [
      [holder, key],
      ...(value instanceof Object ? fieldsOf(value) : []),
    ]);
  const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom(undefined, '../..', 'a\0b', '--all', 2 ** 53));
  const outcomes = new Set<string>();

  fc.assert(
    fc.property(fc.nat(), values, (choice, value) => {
      fs.rmSync(path.join(receiver.root, 'reviews'), { recursive: true, force: true });
      for (const [name, content] of files) colleague.write(path.join(folder, name), content);
      forgeReview(folder, (events) => {
        const fields = events.flatMap(fieldsOf);
        const [holder, key] = fields[choice % fields.length];
        holder[key] = value;
      });
      const options = { from: 'laptop', isExpected: () => true, dryRun: false };
      const fault = faultOf(() => takeInReview(receiver, { label: 'theirs', open }, options));
      const stored = reviewFoldersIn(allRepositoryFolders(receiver));
      outcomes.add(fault?.code ?? 'stored');
      assert.equal(stored.length, fault ? 0 : 1);
      for (const { review } of stored.map(readReview)) assert.ok(reviewText(viewOf(review)).startsWith(id));
    }),
    FUZZ,
  );
  assert.deepEqual([...outcomes].sort(), ['corrupt', 'stored']);
});

test('no name on the remote leads out of its shelf', () => {
  const shelf = 'machines/m/projects/shop';
  const name = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('..', '.git', '-x', ':(top)', 'a\nb', 's1'));
  fc.assert(
    fc.property(fc.constantFrom('handoffs', 'reviews', '..'), fc.array(name, { maxLength: 3 }), (kind, names) => {
      for (const entry of entriesOf(shelf, [[kind, ...names].join('/')])) {
        assert.equal(path.posix.dirname(path.posix.dirname(path.posix.normalize(entry))), shelf);
        assert.equal(entryOf(`${entry}/manifest.json`).path, entry);
      }
    }),
    FUZZ,
  );
});
