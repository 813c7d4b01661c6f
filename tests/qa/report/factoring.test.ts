import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { factorRecords } from '../../../tools/qa/report/factoring.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { expandInline, times } from '../support/change.ts';

const piece = fc.constantFrom('a', 'bc', '0', '12', '007', ' ', '\n', '"', '\\', 'é', '😀', '\0', '(');
const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(''));
const family = fc
  .tuple(fc.array(text, { maxLength: 5 }), fc.array(fc.oneof(text, fc.nat().map(String)), { maxLength: 12 }))
  .map(([template, values]) => values.map((value) => template.join(value)));
const records = fc
  .array(fc.oneof(family, fc.array(fc.string({ unit: 'binary' }))), { maxLength: 5 })
  .chain((families) => fc.shuffledSubarray(families.flat(), { minLength: families.flat().length }));

test('any records expand byte for byte, and never take much more room than as written', () => {
  const property = fc.property(records, (all) => {
    const json = JSON.stringify(factorRecords(all));
    assert.equal(expandInline({ tables: JSON.parse(json) }), all.join(''));
    assert.ok(json.length <= JSON.stringify(all).length + 6 * all.length + 60 * (1 + JSON.parse(json).length));
  });
  fc.assert(property, FUZZ);
});

test('records that differ in one value become one table with one cell a row', () => {
  const [table, ...others] = factorRecords(times(3, (n) => `change part${n} in src/part${n}.js, as before\n`));
  assert.deepEqual(others, []);
  assert.deepEqual(table, {
    parts: ['change part', 0, ' in src/part', 0, '.js, as before\n'],
    rows: [['0'], ['1'], ['2']],
    at: { start: 0, count: 3 },
  });
});

test('a mebibyte of records of one shape, of all different shapes, or in one piece is factored whole', () => {
  const inputs = [
    times(60_000, (n) => `row ${n} of ${n}\n`),
    times(30_000, (n) => `${n.toString(2).replaceAll('0', '.').replaceAll('1', ';')}\n`),
    times(2, (n) => times(80_000, (cell) => cell + n).join(' ')),
  ];
  for (const all of inputs) assert.equal(expandInline({ tables: factorRecords(all) }), all.join(''));
});
