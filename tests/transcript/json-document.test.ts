import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { tryParseJson } from '../../tools/lib/json/json.ts';
import { objectsOf } from '../../tools/transcript/json-document.ts';
import { FUZZ } from '../support/fuzz.ts';

function read(text: string, chunkBytes: number) {
  const whole = Buffer.from(text);
  const starts = [...whole.keys()].filter((offset) => offset % chunkBytes === 0);
  const chunks = starts.map((start) => whole.subarray(start, start + chunkBytes));
  return Array.from(objectsOf(chunks), ({ bytes, line }) => ({ value: tryParseJson(String(bytes)), line }));
}

test('the items of an array are found, whatever they hold and wherever the chunks end', () => {
  const value = fc.jsonValue({ stringUnit: fc.constantFrom(...'[]{}":,\\\né'), maxDepth: 3 });
  const items = fc.array(fc.record({ one: value, other: value }));
  const property = fc.property(items, fc.nat(2), fc.integer({ min: 1, max: 50 }), (written, indent, chunkBytes) => {
    const text = JSON.stringify(written, undefined, indent);
    const found = read(text, chunkBytes).map((object) => object.value);
    assert.deepEqual(found, JSON.parse(text));
  });
  fc.assert(property, FUZZ);
});

test('a lost brace or quote spoils one item, and not those after it', () => {
  for (const damaged of ['{"n": 2, "list": [{}],', '{"n": {"m": 2},', '{"n": "two},']) {
    assert.deepEqual(read(`[\n{"n": 1},\n${damaged}\n{"n": 3}\n]`, 7), [
      { value: { n: 1 }, line: 2 },
      { value: undefined, line: 3 },
      { value: { n: 3 }, line: 4 },
    ]);
  }
});
