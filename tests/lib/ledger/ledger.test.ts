import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import fc from 'fast-check';
import { EMPTY_LEDGER } from '../../../tools/lib/ledger/chain.ts';
import { readLedger, verifyLedger } from '../../../tools/lib/ledger/reader.ts';
import { commitRecords, readHead, readRecords } from '../../../tools/lib/ledger/sealed-ledger.ts';
import { LedgerWriter } from '../../../tools/lib/ledger/writer.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { createSandbox } from '../../support/sandbox.ts';

function createLedger(t: TestContext, ...texts: string[]) {
  const { cwd } = createSandbox(t);
  const [recordsFile, headFile] = [path.join(cwd, 'records.jsonl'), path.join(cwd, 'head.json')];
  const ledger = { format: 'test', version: 1, recordsFile, headFile };
  const commit = (...added: string[]) => {
    const records = added.map((text) => ({ text }));
    return commitRecords(ledger, readHead(ledger)?.ledger, records, { latest: added.at(-1) });
  };
  const read = () => readRecords(ledger, readHead(ledger).ledger).map(({ text }) => text);
  const end = commit(...texts);
  return { ledger, file: recordsFile, end, commit, read, lines: fs.readFileSync(recordsFile, 'utf8').split(/(?<=\n)/) };
}

test("a record's hash is the SHA-256 of the hash before it and its own line so far", (t) => {
  const { ledger, lines } = createLedger(t, 'one', 'twö');
  const hashOf = (text: string) => createHash('sha256').update(text).digest('hex');
  const openings = ['{"seq":1,"text":"one","hash":"', '{"seq":2,"text":"twö","hash":"'];
  const first = hashOf('0'.repeat(64) + openings[0]);
  const second = hashOf(first + openings[1]);
  assert.deepEqual(lines, [`${openings[0]}${first}"}\n`, `${openings[1]}${second}"}\n`]);
  assert.deepEqual(readHead(ledger).ledger, { records: 2, bytes: Buffer.byteLength(lines.join('')), hash: second });
  assert.equal(readHead(ledger).latest, 'twö');
});

test('any text reads back as it was written, and both sides see every byte', (t) => {
  const { file } = createLedger(t);
  const codeUnit = fc.nat(0xffff).map((code) => String.fromCharCode(code));
  const property = fc.property(fc.array(fc.string({ unit: codeUnit }), { minLength: 1 }), (texts) => {
    const [written, verified] = [createHash('sha256'), createHash('sha256')];
    const writer = new LedgerWriter(file, EMPTY_LEDGER, (bytes) => written.update(bytes));
    for (const text of texts) writer.append({ text });
    const end = writer.flush();
    writer.close();
    const read = [...readLedger(file, end)].map(({ text }) => text);
    assert.deepEqual(read, texts);
    verifyLedger(file, end, (bytes) => verified.update(bytes));
    assert.equal(verified.digest('hex'), written.digest('hex'));
  });
  fc.assert(property, FUZZ);
});

test('a record may be larger than every buffer', (t) => {
  const texts = ['small', '€'.repeat(1 << 20), 'small again'];
  assert.deepEqual(createLedger(t, ...texts).read(), texts);
});

test('a change to any byte fails at its record', (t) => {
  const { file, lines, read } = createLedger(t, 'one', 'two');
  const intact = fs.readFileSync(file);
  for (const offset of intact.keys()) {
    fs.writeFileSync(file, intact.with(offset, intact[offset] ^ 1));
    const record = offset < lines[0].length ? 1 : 2;
    assert.throws(read, (error) => error.code === 'corrupt' && error.details.record === record, `byte ${offset}`);
  }
});

for (const [fault, order, message] of [
  ['dropped', [0, 2], /record 2 does not match/],
  ['cut off the end', [0, 1], /record 3 of 3 is missing/],
  ['moved', [1, 0, 2], /record 1 does not match/],
  ['added', [0, 1, 2, 2], /record 4 was added after the seal/],
] as const) {
  test(`a record that is ${fault} is named`, (t) => {
    const { file, lines, read } = createLedger(t, 'one', 'two', 'six');
    fs.writeFileSync(file, order.map((index) => lines[index]).join(''));
    assert.throws(read, { code: 'corrupt', message });
  });
}

test('a sound chain of other records does not pass for the sealed one', (t) => {
  const { file, read } = createLedger(t, 'one');
  fs.copyFileSync(createLedger(t, 'two').file, file);
  assert.throws(read, /record 1 is not the one that was sealed/);
});

test('an append that was cut off at any byte is ignored, and the next commit replaces it', (t) => {
  const { ledger, file, end, commit, read } = createLedger(t, 'one');
  const head = fs.readFileSync(ledger.headFile);
  commit('lost', 'also lost');
  const appended = fs.readFileSync(file);
  fs.writeFileSync(ledger.headFile, head);
  for (let size = end.bytes; size <= appended.length; size++) {
    fs.writeFileSync(file, appended.subarray(0, size));
    assert.deepEqual(read(), ['one']);
  }
  assert.equal(commit('two').bytes, fs.statSync(file).size);
  assert.deepEqual(read(), ['one', 'two']);
});

test('nothing is committed on top of a foreign tail, or of a shortened or missing file', (t) => {
  const { file, lines, commit } = createLedger(t, 'one');
  fs.appendFileSync(file, 'a note');
  assert.throws(() => commit('two'), /record 2 was added after the seal/);
  assert.equal(fs.readFileSync(file, 'utf8'), `${lines[0]}a note`);
  fs.truncateSync(file, 10);
  assert.throws(() => commit('two'), /shorter than when it was sealed/);
  fs.rmSync(file);
  assert.throws(() => commit('two'), /it is missing/);
});
