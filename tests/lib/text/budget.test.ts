import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import {
  cutMiddle,
  ellipsize,
  keepEnd,
  keepLines,
  keepStart,
  largestThatFits,
  sizeOf,
} from '../../../tools/lib/text/budget.ts';
import { FUZZ } from '../../support/fuzz.ts';

const texts = fc.string({ unit: fc.constantFrom('a', ' ', '\n', 'é', '語', '😀'), maxLength: 80, size: 'max' });
const units = fc.constantFrom('bytes', 'characters');
const forAnyCut = (check) => fc.assert(fc.property(texts, fc.nat(120), units, check), FUZZ);

test('keepStart and keepEnd give the most whole characters that fit, and count the rest', () => {
  forAnyCut((text, limit, unit) => {
    const characters = [...text];
    const lengths = [...Array(characters.length + 1).keys()];
    const longestOf = (candidates: string[]) => {
      const kept = candidates.findLast((candidate) => sizeOf(candidate, unit) <= limit);
      return { text: kept, omitted: sizeOf(text, unit) - sizeOf(kept, unit) };
    };
    const starts = lengths.map((length) => characters.slice(0, length).join(''));
    const ends = lengths.map((length) => characters.slice(characters.length - length).join(''));
    assert.deepEqual(keepStart(text, limit, unit), longestOf(starts));
    assert.deepEqual(keepEnd(text, limit, unit), longestOf(ends));
  });
});

test("cutMiddle stays within the limit, and its marker's count is true", () => {
  forAnyCut((text, limit, unit) => {
    const cut = cutMiddle(text, limit, unit);
    const [start, stated = cut.omitted, end = ''] = cut.text.split(/ \[…(\d+) \w+ cut…\] /);
    assert.ok(sizeOf(cut.text, unit) <= limit && cut.text.isWellFormed());
    assert.ok(text.startsWith(start) && text.endsWith(end));
    assert.equal(Number(stated), cut.omitted);
    assert.equal(sizeOf(start + end, unit) + cut.omitted, sizeOf(text, unit));
  });
  assert.equal(cutMiddle('0123456789'.repeat(200), 37).text, '01234567 […1,988 bytes cut…] 6789');
});

test('keepLines keeps whole lines, and counts the others', () => {
  assert.deepEqual(keepLines('one\ntwo\nthree\n', 9), { text: 'one\ntwo\n', omitted: 6, omittedLines: 1 });
  assert.deepEqual(keepLines('one\ntwo', 2), { text: '', omitted: 7, omittedLines: 2 });
  assert.deepEqual(keepLines('one\ntwo', 7), { text: 'one\ntwo', omitted: 0, omittedLines: 0 });
});

test('ellipsize splits no character', () => {
  assert.equal(ellipsize('short', 5), 'short');
  assert.equal(ellipsize('two words', 5), 'two…');
  assert.equal(ellipsize('a😀😀', 3), 'a…');
});

test('largestThatFits finds the boundary, and never asks about 0', () => {
  const property = fc.property(fc.nat(1_000), fc.nat(1_000), (most, boundary) => {
    const fits = (count: number) => {
      assert.ok(count > 0 && count <= most);
      return count <= boundary;
    };
    assert.equal(largestThatFits(most, fits), Math.min(most, boundary));
  });
  fc.assert(property, FUZZ);
});
