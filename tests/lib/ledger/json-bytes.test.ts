import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { jsonBytes } from '../../../tools/lib/ledger/json-bytes.ts';
import { FUZZ } from '../../support/fuzz.ts';

const assertSameAsStringify = (content: object) =>
  assert.equal(jsonBytes(content).toString('hex'), Buffer.from(JSON.stringify(content)).toString('hex'));

test('any text gives the bytes of JSON.stringify', () => {
  const unit = fc.oneof(
    fc.nat(0xff).map((code) => String.fromCharCode(code)),
    fc.constantFrom('"', '\\', '\n', ' ', '!', '#', '[', ']', '在', '📦', '\u2028'),
  );
  const texts = fc.string({ unit, minLength: 250, maxLength: 600, size: 'max' });
  fc.assert(
    fc.property(texts, fc.jsonValue(), (text, other) => assertSameAsStringify({ other, text })),
    FUZZ,
  );
});

test('a lone surrogate is kept, and so is a replacement character', () => {
  for (const odd of ['\ud83d', '\udce6', '\ufffd']) assertSameAsStringify({ n: 1, text: 'a'.repeat(300) + odd });
});

test('the text may stand anywhere in the record, or be no string', () => {
  const text = 'line\n'.repeat(100);
  for (const content of [{ text }, { text, n: 1 }, { text, inner: { n: 1, text: '' } }, { n: 1, text: [text] }]) {
    assertSameAsStringify(content);
  }
});

test('the texts that swell most fit, at and around the largest size', () => {
  for (const length of [65_535, 65_536, 65_537]) {
    for (const character of ['\0', '在']) {
      assertSameAsStringify({ other: '在'.repeat(65_500), text: character.repeat(length) });
    }
  }
});
