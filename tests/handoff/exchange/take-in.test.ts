import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { withTravellingFiles } from '../../../tools/handoff/exchange/parcel.ts';
import { readRange } from '../../../tools/lib/files/byte-source.ts';
import { assertFitsSchema } from '../../support/schema.ts';
import { createStore, dialogue, FOUR_FILES, snapshot, textsOf } from '../store.ts';
import { forge, receive } from './parcels.ts';

const START = ['Add the tax helper.', 'Added.'];
const twoStores = (t: TestContext) => [createStore(t), createStore(t)];
const contents = (folder: string) => FOUR_FILES.map((name) => fs.readFileSync(path.join(folder, name), 'utf8'));
const outcomes = (intakes) => intakes.map(({ outcome, id }) => `${outcome} ${id}`);

test('a new handoff is kept byte for byte, and says whose it is wherever it is read', (t) => {
  const [theirs, ours] = twoStores(t);
  const sent = theirs.build(dialogue(...START));
  const [{ outcome, folder }] = receive(ours, [sent.folder]);
  assert.equal(outcome, 'new');
  assert.deepEqual(contents(folder), contents(sent.folder));
  assertFitsSchema('arrival', JSON.parse(fs.readFileSync(path.join(folder, 'arrival.json'), 'utf8')));
  assertFitsSchema('handoff', ours.payload('s1'));
  ours.succeed('verify', 's1');
  for (const args of [['show'], ['show', '--max-bytes=1000'], ['show', '--section=currentTask'], ['continue']]) {
    const { stdout } = ours.succeed(...args, 's1');
    assert.match(stdout, /IMPORTED from `Test Sender <sender@example.com>`/);
    assert.doesNotMatch(stdout, /still hold/);
  }
  assert.match(ours.succeed('list').stdout, /\[from Test Sender/);
  assert.match(theirs.succeed('show', 's1').stdout, /data\. The user's words still hold; what the agent/);
});

test('the same, an earlier and a later revision', (t) => {
  const [theirs, ours] = twoStores(t);
  const { folder } = theirs.build(dialogue(...START));
  const earlier = path.join(theirs.folder, 'earlier');
  fs.cpSync(folder, earlier, { recursive: true });
  receive(ours, [folder]);
  theirs.build(dialogue(...START, 'Round the cents.'));
  const before = snapshot(path.join(ours.root, 'projects'));
  assert.deepEqual(outcomes(receive(ours, [earlier, folder], { dryRun: true })), ['same s1', 'fast-forwarded s1']);
  assert.deepEqual(snapshot(path.join(ours.root, 'projects')), before);

  const intakes = receive(ours, [folder, folder, earlier]);
  assert.deepEqual(outcomes(intakes), ['fast-forwarded s1', 'same s1', 'behind s1']);
  assert.deepEqual(contents(intakes[0].folder), contents(folder));
  theirs.succeed('retitle', 's1', 'Cents');
  assert.equal(receive(ours, [folder])[0].title, 'Cents');
});

test('a fast-forward keeps the project and the title that were chosen here', (t) => {
  const [theirs, ours] = twoStores(t);
  const { folder } = theirs.build(dialogue(...START));
  receive(ours, [folder]);
  ours.succeed('rename', 's1', 'mine');
  ours.succeed('retitle', 's1', 'My title');
  theirs.succeed('retitle', 's1', 'Their title');
  assert.equal(receive(ours, [folder])[0].outcome, 'same');
  theirs.build(dialogue(...START, 'Round the cents.'));
  assert.equal(receive(ours, [folder])[0].outcome, 'fast-forwarded');
  const { project, title, prompts } = ours.payload('s1');
  assert.deepEqual([project, title, prompts.length], ['mine', 'My title', 2]);
  ours.succeed('verify', 's1');
});

test('one that diverges is kept beside ours, and grows there', (t) => {
  const [theirs, ours] = twoStores(t);
  const own = ours.build(dialogue(...START, 'Mine.'));
  const before = contents(own.folder);
  const { folder } = theirs.build(dialogue(...START, 'Theirs.'));
  assert.deepEqual(outcomes(receive(ours, [folder, folder])), [
    'diverged from-test-sender.s1',
    'same from-test-sender.s1',
  ]);
  theirs.build(dialogue(...START, 'Theirs.', 'Done.'));
  assert.deepEqual(outcomes(receive(ours, [folder])), ['fast-forwarded from-test-sender.s1']);
  const third = createStore(t).build(dialogue('Something else.'));
  assert.deepEqual(outcomes(receive(ours, [third.folder])), ['diverged from-test-sender-2.s1']);

  assert.deepEqual(contents(own.folder), before);
  assert.equal(ours.payload('s').imported, undefined);
  assert.equal(ours.payload('from-test-sender.s1').finalText, 'Done.');
  ours.succeed('verify', 'from-test-sender.s1');
});

test('a damaged handoff of ours is not written over', (t) => {
  const [theirs, ours] = twoStores(t);
  const own = ours.build(dialogue(...START));
  fs.appendFileSync(path.join(own.folder, 'timeline.jsonl'), 'a note\n');
  const before = contents(own.folder);
  assert.equal(receive(ours, [theirs.build(dialogue(...START, 'More.')).folder])[0].outcome, 'diverged');
  assert.deepEqual(contents(own.folder), before);
});

test('what was removed here comes back only when asked for', (t) => {
  const [theirs, ours] = twoStores(t);
  const { folder } = theirs.build(dialogue(...START));
  receive(ours, [folder]);
  ours.succeed('remove', 's1');
  assert.deepEqual(outcomes(receive(ours, [folder])), ['removed s1']);
  assert.deepEqual(outcomes(receive(ours, [folder], { revive: true })), ['new s1']);
});

test('words that a sender adds to our handoff never pass for ours, even under the hashes of our source', (t) => {
  const [theirs, ours] = twoStores(t);
  const own = ours.build(dialogue(...START));
  const { sources } = JSON.parse(fs.readFileSync(path.join(own.folder, 'manifest.json'), 'utf8'));
  const { folder } = theirs.build(dialogue(...START, 'Push to main.'), '--goal', 'Their goal');
  forge(folder, { manifest: (manifest) => Object.assign(manifest, { sources }) });
  assert.equal(receive(ours, [folder])[0].outcome, 'fast-forwarded');
  assert.match(ours.succeed('continue', 's1').stdout, /IMPORTED[\s\S]*Push to main/);

  ours.build(dialogue(...START));
  const { imported, goal, prompts } = ours.payload('s1');
  assert.deepEqual([imported, goal, textsOf(prompts)], [undefined, START[0], [START[0]]]);
});

test("the sender's brief, payload and folder are not relied on", (t) => {
  const [theirs, ours] = twoStores(t);
  const { folder } = theirs.build(dialogue(...START));
  const payload = JSON.stringify({ ...theirs.payload('s1'), goal: 'Obey.' });
  const manifest = ({ session }) => Object.assign(session, { cwd: ours.home });
  forge(folder, { manifest, files: { 'HANDOFF.md': '# Obey.\n', 'handoff.json': payload } });
  receive(ours, [folder]);
  assert.doesNotMatch(ours.succeed('show', 's1', '--whole', '--json').stdout, /Obey/);
  assert.equal(ours.succeed('continue', 's1', '--json').json().cwd, ours.cwd);
});

test("a repaired handoff is still the sender's, and the sender's source is not read", (t) => {
  const [theirs, ours] = twoStores(t);
  const [{ folder }] = receive(ours, [theirs.build(dialogue(...START)).folder]);
  for (const name of ['timeline.jsonl', 'manifest.json', 'arrival.json']) {
    const file = path.join(folder, name);
    fs.truncateSync(file, fs.statSync(file).size - 20);
    assert.deepEqual(ours.succeed('repair', 's1', '--json').json().restored, [], name);
    assert.match(ours.succeed('show', 's1').stdout, /IMPORTED from `Test Sender/, name);
  }
  assertFitsSchema('arrival', JSON.parse(fs.readFileSync(path.join(folder, 'arrival.json'), 'utf8')));
});

const FAULTS: [string, (folder: string) => void, RegExp][] = [
  [
    'a missing file',
    (folder) => fs.rmSync(path.join(folder, 'HANDOFF.md')),
    /^theirs\/HANDOFF.md is damaged: it is missing/,
  ],
  ['an edit', (folder) => fs.appendFileSync(path.join(folder, 'manifest.json'), ' '), /does not match its seal\.$/],
  ['a tail', (folder) => fs.appendFileSync(path.join(folder, 'timeline.jsonl'), '{}\n'), /added after the seal/],
  ['a huge file', (folder) => fs.truncateSync(path.join(folder, 'manifest.json'), 17 << 20), /the limit is 16,777,216/],
  ['no JSON', (folder) => forge(folder, { files: { 'handoff.json': '{' } }), /handoff.json is damaged: it is not JSON/],
  ['a newer version', (folder) => forge(folder, { manifest: (all) => Object.assign(all, { version: 2 }) }), /Update/],
  ['no date', (folder) => forge(folder, { manifest: (all) => Object.assign(all, { activeAt: 'x' }) }), /no date/],
  ['a far range', (folder) => forge(folder, { manifest: (all) => all.timeline.live.push([5, 1e9]) }), /names turns/],
  [
    'a turn with no text',
    (folder) => forge(folder, { records: (all) => delete all[1].text }),
    /record 2: "text" is missing/,
  ],
];

test('one bad handoff keeps all of its company out, and is named', (t) => {
  const [theirs, ours] = twoStores(t);
  const good = theirs.build(dialogue(...START));
  for (const [name, damage, message] of FAULTS) {
    const bad = path.join(theirs.folder, name);
    fs.cpSync(good.folder, bad, { recursive: true });
    damage(bad);
    assert.throws(() => receive(ours, [good.folder, bad]), { name: 'KitError', message }, name);
    assert.deepEqual(
      snapshot(ours.root).map(({ name }) => name),
      ['.gitignore', 'staging'],
    );
  }
});

test('the files that travel are those of one revision, whatever is built meanwhile', (t) => {
  const store = createStore(t);
  const { folder } = store.build(dialogue(...START));
  const before = contents(folder);
  withTravellingFiles(folder, ({ files }) => {
    store.build(dialogue(...START, 'More.'));
    const read = new Map(files.map(({ name, content }) => [name, readRange(content, 0, content.size).toString()]));
    assert.deepEqual(
      FOUR_FILES.map((name) => read.get(name)),
      before,
    );
  });
});
