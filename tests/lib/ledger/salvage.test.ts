import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { keepAside } from '../../../tools/lib/ledger/keep-aside.ts';
import { finishReplacement, replaceRecords, salvageSealedLedger } from '../../../tools/lib/ledger/mend.ts';
import { countInRanges, describeRanges, rangesInclude } from '../../../tools/lib/ledger/ranges.ts';
import { commitRecords, readHead, readRecords } from '../../../tools/lib/ledger/sealed-ledger.ts';
import { createSandbox } from '../../support/sandbox.ts';

const RECORDS = ['one', 'twö', 'three', 'four', 'five'].map((text) => ({ text, inner: [{ seq: 1, of: { seq: 2 } }] }));

function createLedger(t: TestContext, records: object[] = RECORDS) {
  const { cwd } = createSandbox(t);
  const [recordsFile, headFile] = [path.join(cwd, 'records.jsonl'), path.join(cwd, 'head.json')];
  const ledger = { format: 'test', version: 1, recordsFile, headFile };
  commitRecords(ledger, undefined, records);
  return { cwd, ledger, lines: fs.readFileSync(recordsFile, 'utf8').split(/(?<=\n)/) };
}

const DAMAGE: [string, (lines: string[]) => string[], missing: string, unproven: string][] = [
  ['a changed word', (lines) => lines.map((line) => line.replace('three', 'THREE')), '3', ''],
  ['two changed neighbours', (lines) => lines.map((line) => line.replace(/three|four/, 'x')), '3-4', ''],
  ['a changed number', (lines) => lines.map((line) => line.replace(/^\{"seq":2/, '{"seq":4')), '2', ''],
  ['a dropped line', (lines) => lines.filter((_, index) => index !== 1), '2', '3'],
  ['a cut in a line', (lines) => [lines[0], lines[1], lines[2].slice(0, 20)], '3-5', ''],
  ['zeros over a line end', (lines) => [lines[0], lines[1].slice(0, 20), '\0'.repeat(99), ...lines.slice(2)], '2', '3'],
  ['an empty file', () => [], '1-5', ''],
  ['reversed lines', (lines) => [...lines].reverse(), '', ''],
  ['doubled lines', (lines) => [...lines, ...lines], '', ''],
  ['CRLF and a BOM', (lines) => ['\ufeff', ...lines.map((line) => line.replace('\n', '\r\n'))], '', ''],
  ['no newlines', (lines) => lines.map((line) => line.trimEnd()), '', ''],
  ['conflict markers', (lines) => [lines[0], '<<<<<<< HEAD\n', lines[1], '=======\n', ...lines.slice(1)], '', ''],
];

for (const [name, damage, missing, unproven] of DAMAGE) {
  test(`salvage after ${name}`, (t) => {
    const { ledger, lines } = createLedger(t);
    fs.writeFileSync(ledger.recordsFile, damage(lines).join(''));
    const salvage = salvageSealedLedger(ledger);
    assert.deepEqual([describeRanges(salvage.missing), describeRanges(salvage.unproven)], [missing, unproven]);
    const numbered = RECORDS.map((record, index) => ({ seq: index + 1, ...record }));
    assert.deepEqual(
      [...salvage.read()],
      numbered.filter(({ seq }) => !rangesInclude(salvage.missing, seq)),
    );
  });
}

test('any one bad byte costs at most its own record, and no changed record is kept', (t) => {
  const { ledger } = createLedger(t);
  const sound = fs.readFileSync(ledger.recordsFile);
  for (let at = 0; at < sound.length; at++) {
    for (const byte of [sound[at] ^ 1, 0, 10, 44]) {
      fs.writeFileSync(ledger.recordsFile, Buffer.from(sound).fill(byte, at, at + 1));
      const salvage = salvageSealedLedger(ledger);
      const where = `byte ${at} set to ${byte}`;
      assert.ok(countInRanges(salvage.missing) <= 1 && countInRanges(salvage.unproven) <= 1, where);
      for (const { seq, ...record } of salvage.read()) assert.deepEqual(record, RECORDS[seq - 1], where);
    }
  }
});

test('a chain that was written anew is unproven, and without a head the end is unknown', (t) => {
  const { ledger } = createLedger(t);
  const forged = createLedger(t, [...RECORDS.slice(0, 4), { text: 'forged' }]);
  fs.copyFileSync(forged.ledger.recordsFile, ledger.recordsFile);
  assert.deepEqual(salvageSealedLedger(ledger).unproven, [[1, 5]]);
  fs.writeFileSync(ledger.headFile, '');
  const { records, missing, isEndUnknown } = salvageSealedLedger(ledger);
  assert.deepEqual({ records, missing, isEndUnknown }, { records: 5, missing: [], isEndUnknown: true });
});

test('a replacement that was cut off is finished once it is sealed, and undone before', (t) => {
  const { ledger, lines } = createLedger(t);
  const texts = () => readRecords(ledger, readHead(ledger).ledger).map(({ text }) => text);
  const staged = `${ledger.recordsFile}.next`;
  fs.writeFileSync(staged, lines[0]);
  finishReplacement(ledger);
  assert.deepEqual([texts().length, fs.existsSync(staged)], [5, false]);

  replaceRecords(ledger, [{ text: 'new' }]);
  fs.renameSync(ledger.recordsFile, staged);
  fs.writeFileSync(ledger.recordsFile, lines.join(''));
  finishReplacement(ledger);
  assert.deepEqual(texts(), ['new']);
});

test('the files that are there are kept aside, byte for byte', (t) => {
  const { cwd, ledger, lines } = createLedger(t);
  fs.rmSync(ledger.headFile);
  const folder = keepAside([ledger.recordsFile, ledger.headFile], path.join(cwd, 'damaged'));
  assert.deepEqual(fs.readdirSync(folder), ['records.jsonl']);
  assert.equal(fs.readFileSync(path.join(folder, 'records.jsonl'), 'utf8'), lines.join(''));
});
