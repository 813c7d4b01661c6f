import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { rewriteJson } from '../../../tools/install/settings/json-rewrite.ts';
import { asPlainJson, commentsIn } from '../../../tools/lib/json/comments.ts';
import { FUZZ } from '../../support/fuzz.ts';

const plain = (value: unknown) => JSON.parse(JSON.stringify(value));
const anyObject = fc
  .dictionary(fc.constantFrom('a', 'b', '1', '"}', '__proto__'), fc.jsonValue({ maxDepth: 3 }))
  .map(plain);
const anyIndent = fc.constantFrom('', ' ', '    ', '\t');

test('any text can be given any value', () => {
  const property = fc.property(anyObject, anyObject, anyIndent, (before, after, indent) => {
    assert.deepEqual(JSON.parse(rewriteJson(JSON.stringify(before, undefined, indent), after)), after);
  });
  fc.assert(property, FUZZ);
});

test('what is added is laid out like the rest, and taking it away gives back every byte', () => {
  const property = fc.property(anyObject, anyObject, anyIndent, (before, hooks, indent) => {
    const original = JSON.stringify({ model: 'opus', ...before }, undefined, indent);
    const after = { ...JSON.parse(original), hooks };
    const changed = rewriteJson(original, after);
    assert.equal(changed, JSON.stringify(after, undefined, indent));
    assert.equal(rewriteJson(changed, JSON.parse(original)), original);
  });
  fc.assert(property, FUZZ);
});

test('of a key that is given twice, the one that counts is changed', () => {
  assert.equal(rewriteJson('{"a": [1], "a": [2]}', { a: [2, 3] }), '{"a": [1], "a": [2,3]}');
});

test('a value that JSON cannot express is refused, unless it stands in the text already', () => {
  for (const value of [undefined, Number.NaN, Number.POSITIVE_INFINITY, -0, [undefined], { b: undefined }]) {
    for (const text of ['{}', '{"a": 1}', '{"a": []}']) {
      assert.throws(() => rewriteJson(text, { a: value }), /cannot express/);
    }
  }
  const text = '{"a": 1e999, "b": -0}';
  assert.equal(rewriteJson(text, { ...JSON.parse(text), c: 1 }), '{"a": 1e999, "b": -0,"c":1}');
});

test('a string as long as a settings file may be is passed over', () => {
  const before = { key: 'x\n'.repeat(1_300_000), other: 'x'.repeat(4_000_000) };
  assert.equal(rewriteJson(JSON.stringify(before), { ...before, a: 1 }), JSON.stringify({ ...before, a: 1 }));
});

test('comments and last commas anywhere leave the value right, and no comment is lost', () => {
  const gaps = fc.infiniteStream(fc.constantFrom('', '', ' ', '\n', '// "a": [\n', '/* }, */', '\r\n// x\r\n'));
  const property = fc.property(anyObject, anyObject, gaps, fc.boolean(), (before, after, gap, hasLastCommas) => {
    const tokens = JSON.stringify(before).match(/"(?:[^"\\]|\\.)*"|[{}[\],:]|[^{}[\],:"]+/g);
    const endsItems = (at) => hasLastCommas && /^[}\]]$/.test(tokens[at + 1]) && !/^[{[]$/.test(tokens[at]);
    const original = tokens.map((token, at) => gap.next().value + token + (endsItems(at) ? ',' : '')).join('');
    const changed = rewriteJson(original, after);
    assert.deepEqual(JSON.parse(asPlainJson(changed)), after);
    assert.deepEqual(commentsIn(changed), commentsIn(original));
  });
  fc.assert(property, FUZZ);
});

test('in a file with comments, taking an addition away gives back every byte', () => {
  const texts = ['{\n  "a": 1 // one\n}', '{\n  // none yet\n}', '{\n  "a": 1,\n  /* "b": 2, */\n}', '// top\n{}'];
  for (const original of texts) {
    const before = JSON.parse(asPlainJson(original));
    assert.equal(rewriteJson(rewriteJson(original, { ...before, hooks: { b: [] } }), before), original);
  }
});
