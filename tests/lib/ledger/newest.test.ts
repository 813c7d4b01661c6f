import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { replaceRecords } from '../../../tools/lib/ledger/mend.ts';
import { readNewestFirst } from '../../../tools/lib/ledger/newest.ts';
import { readLedger } from '../../../tools/lib/ledger/reader.ts';
import { createSandbox } from '../../support/sandbox.ts';

const shapes = fc.array(fc.record({ gap: fc.nat(2), text: fc.string({ unit: 'binary' }), times: fc.nat(3_000) }), {
  minLength: 1,
});

test('read from its end, a ledger with gaps gives the same records, and no changed one', (t) => {
  const { folder } = createSandbox(t);
  const file = path.join(folder, 'records.jsonl');
  const ledger = { format: 'test', version: 1, recordsFile: file, headFile: path.join(folder, 'head.json') };
  const property = fc.property(shapes, fc.nat(), fc.nat(7), (records, at, bit) => {
    let seq = 0;
    const written = records.map(({ gap, text, times }) => {
      seq += 1 + gap;
      return { seq, text: text.repeat(times) };
    });
    const end = replaceRecords(ledger, written);
    const forwards = [...readLedger(file, end)];
    assert.deepEqual(
      forwards.map(({ hash, ...record }) => record),
      written,
    );
    assert.deepEqual([...readNewestFirst(file, end)], forwards.reverse());

    const bytes = fs.readFileSync(file);
    bytes[at % bytes.length] ^= 1 << bit;
    fs.writeFileSync(file, bytes);
    let taken = 0;
    const readAll = () => {
      for (const record of readNewestFirst(file, end)) assert.deepEqual(record, forwards[taken++]);
    };
    assert.throws(readAll, { code: 'corrupt' });
  });
  fc.assert(property, { numRuns: Number(process.env.FUZZ_RUNS ?? 100), seed: Number(process.env.FUZZ_SEED ?? 1) });
});
