import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { exceededJsonLimit, MAX_JSON_VALUES } from '../../../tools/lib/json/limits.ts';
import { FUZZ } from '../../support/fuzz.ts';

const depthOf = (value: unknown): number =>
  typeof value === 'object' && value !== null ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;

test('nesting is that of the parsed value, whatever its strings hold', () => {
  const values = fc.jsonValue({ stringUnit: fc.constantFrom(...'[]{}",\\a'), depthSize: 'large', maxDepth: 5 });
  const property = fc.property(values, fc.nat(5), (value, limit) => {
    assert.equal(exceededJsonLimit(JSON.stringify(value), limit) !== undefined, depthOf(value) > limit);
  });
  fc.assert(property, FUZZ);
});

test('values are counted up to the limit, and commas in a string are none', () => {
  const listOf = (count: number) => JSON.stringify(Array(count).fill(','));
  assert.equal(exceededJsonLimit(listOf(MAX_JSON_VALUES)), undefined);
  assert.equal(exceededJsonLimit(listOf(MAX_JSON_VALUES + 1)), 'holds more than 1,500,000 values');
});
