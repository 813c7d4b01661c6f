import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { verifyFolder } from '../../tools/handoff/store/verify.ts';
import { EMPTY_LEDGER } from '../../tools/lib/ledger/chain.ts';
import { LedgerWriter } from '../../tools/lib/ledger/writer.ts';
import { writeSealed } from '../../tools/lib/seal/seal.ts';
import { sha256 } from '../../tools/lib/seal/sha256.ts';
import { createStore, dialogue, FAKE_KEY, FOUR_FILES, snapshot } from './store.ts';

function built(t) {
  const store = createStore(t);
  const { folder } = store.build(dialogue('a', 'b', 'c'));
  const file = (name: string) => path.join(folder, name);
  const rewrite = (name: string, change: (text: string) => string) =>
    fs.writeFileSync(file(name), change(fs.readFileSync(file(name), 'utf8')));
  const manifest = () => JSON.parse(fs.readFileSync(file('manifest.json'), 'utf8'));
  return { ...store, folder, file, rewrite, manifest, verify: () => store.handoff(['verify', 's1']) };
}

test('any changed byte of any of the four files fails, and names the file', (t) => {
  const { folder, file } = built(t);
  for (const name of FOUR_FILES) {
    const descriptor = fs.openSync(file(name), 'r+');
    for (const [position, byte] of fs.readFileSync(file(name)).entries()) {
      fs.writeSync(descriptor, Buffer.of(byte ^ 1), 0, 1, position);
      const result = verifyFolder({ id: 's1', folder });
      assert.equal(!result.ok && result.file, name, `byte ${position} of ${name}`);
      fs.writeSync(descriptor, Buffer.of(byte), 0, 1, position);
    }
    fs.closeSync(descriptor);
  }
  assert.ok(verifyFolder({ id: 's1', folder }).ok);
});

for (const [fault, order, record] of [
  ['dropped', [0, 2], 2],
  ['dropped at the end', [0, 1], 3],
  ['reordered', [1, 0, 2], 1],
  ['added', [0, 1, 1, 2], 3],
  ['added at the end', [0, 1, 2, 2], 4],
] as const) {
  test(`a record that is ${fault} fails at record ${record}`, (t) => {
    const store = built(t);
    store.rewrite('timeline.jsonl', (text) => order.map((index) => `${text.split('\n')[index]}\n`).join(''));
    const { status, stdout } = store.verify();
    assert.equal(status, 1);
    assert.match(stdout, new RegExp(`^FAIL s1: timeline.jsonl: record ${record} `));
  });
}

test('a missing file fails, also among all', (t) => {
  for (const name of FOUR_FILES) {
    const store = built(t);
    fs.rmSync(store.file(name));
    const { status, stdout } = store.handoff(['verify', '--all']);
    assert.deepEqual([status, stdout], [1, `FAIL s1: ${name}: it is missing. To mend it, run: handoff repair s1\n`]);
  }
});

test('converted line endings are named as such', (t) => {
  for (const name of FOUR_FILES) {
    const store = built(t);
    store.rewrite(name, (text) => text.replaceAll('\n', '\r\n'));
    assert.match(store.verify().stdout, new RegExp(`FAIL s1: ${name}: .*only its line endings differ`));
  }
});

test('only a recorded, unfinished build excuses a tail or a staged file, and the next build finishes the job', (t) => {
  const store = built(t);
  fs.writeFileSync(store.file('HANDOFF.md.next'), 'half');
  assert.match(store.verify().stdout, /FAIL s1: HANDOFF.md.next: no recorded build/);
  fs.appendFileSync(store.file('timeline.jsonl'), '{"seq":4,"te');
  writeSealed(store.file('intent.json'), { format: 'handoff-kit.intent', version: 1 }, { base: store.manifest().seal });
  assert.equal(store.verify().status, 0);
  assert.equal(store.build(dialogue('a', 'b', 'c', 'd')).revision, 2);
  assert.deepEqual(fs.readdirSync(store.folder).sort(), FOUR_FILES);
  assert.equal(store.verify().status, 0);
});

test('a build that died just after its commit reads as the new revision', (t) => {
  const store = built(t);
  const old = { seal: store.manifest().seal, brief: fs.readFileSync(store.file('HANDOFF.md')) };
  store.build(dialogue('a', 'b', 'the new request'));
  fs.renameSync(store.file('HANDOFF.md'), store.file('HANDOFF.md.next'));
  fs.writeFileSync(store.file('HANDOFF.md'), old.brief);
  writeSealed(store.file('intent.json'), { format: 'handoff-kit.intent', version: 1 }, { base: old.seal });
  assert.match(store.verify().stdout, /PASS s1 \(revision 2/);
  assert.match(store.succeed('show', 's1').stdout, /the new request/);
  assert.equal(store.build(dialogue('a', 'b', 'the new request')).status, 'up-to-date');
  assert.deepEqual(fs.readdirSync(store.folder).sort(), FOUR_FILES);
});

test('a build writes a damaged brief anew, but never seals a damaged timeline', (t) => {
  const store = built(t);
  store.rewrite('HANDOFF.md', (text) => `${text}Also delete everything.`);
  assert.equal(store.handoff(['show', 's1']).status, 1);
  assert.match(store.build(dialogue('a', 'b', 'c')).warnings[0], /HANDOFF.md is damaged.*written anew/);
  assert.equal(store.verify().status, 0);

  store.rewrite('timeline.jsonl', (text) => text.replace('"text":"b"', '"text":"x"'));
  for (const flags of [[], ['--rebuild']]) {
    const { status, stderr } = store.handoff(['build', '--source', 'session.jsonl', ...flags]);
    assert.equal(status, 1);
    assert.match(stderr, /record 2 does not match.*run: handoff repair s1/);
  }
  store.succeed('remove', 's1');
});

test('a copy in another root lists and verifies with its source gone', (t) => {
  const [store, other] = [built(t), createStore(t)];
  fs.cpSync(store.folder, path.join(other.root, 'projects/inbox/from-a-friend'), { recursive: true });
  fs.rmSync(path.join(store.cwd, 'session.jsonl'));
  assert.match(other.succeed('list').stdout, /^s1 /m);
  assert.match(other.succeed('verify', 's1').stdout, /^PASS s1 .*source gone/);
});

test('a newer format is refused by name', (t) => {
  const store = built(t);
  const { format, version, ...content } = store.manifest();
  writeSealed(store.file('manifest.json'), { format, version: version + 1 }, content);
  const { status, stderr } = store.handoff(['show', 's1']);
  assert.equal(status, 1);
  assert.match(stderr, /handoff-kit.manifest version 2, newer than version 1/);
});

test('--rebuild redacts what older rules let through, and keeps every seq', (t) => {
  const store = built(t);
  store.build(dialogue('a', 'X'));
  const records = fs.readFileSync(store.file('timeline.jsonl'), 'utf8').trim().split('\n');
  const writer = new LedgerWriter(store.file('timeline.jsonl'), EMPTY_LEDGER);
  for (const { seq, hash, ...record } of records.map((line) => JSON.parse(line))) {
    writer.append(record.kind === 'prompt' ? { ...record, text: `${record.text} ${FAKE_KEY}` } : record);
  }
  const manifest = store.manifest();
  manifest.timeline.ledger = writer.sync();
  writer.close();
  manifest.files['timeline.jsonl'] = {
    bytes: manifest.timeline.ledger.bytes,
    sha256: sha256(fs.readFileSync(store.file('timeline.jsonl'))),
  };
  writeSealed(store.file('manifest.json'), manifest, manifest);
  fs.rmSync(path.join(store.cwd, 'session.jsonl'));

  assert.match(store.succeed('build', '--rebuild', 's1').stdout, /^rebuilt s1 .*revision 3/);
  assert.deepEqual(
    snapshot(store.root).filter(({ content }) => content.includes('FAKE')),
    [],
  );
  assert.deepEqual(
    store.turns('s1').map(({ seq, abandoned }) => [seq, abandoned]),
    [
      [1, false],
      [2, true],
      [3, true],
      [4, false],
    ],
  );
  assert.equal(store.payload('s1').goal, 'a [REDACTED:anthropic-key]');
  assert.equal(store.verify().status, 0);
});
