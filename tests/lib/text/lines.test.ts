import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { lineByLine, linesOf } from '../../../tools/lib/text/lines.ts';
import { FUZZ } from '../../support/fuzz.ts';

/** As a file is read: each chunk overwrites the one before. */
function* inOneBuffer(chunks: string[]) {
  const buffer = Buffer.alloc(64);
  for (const chunk of chunks) yield buffer.subarray(0, buffer.fill('!').write(chunk, 'latin1'));
}

test('lines are those of the whole text, wherever the chunks end and whatever the cap', () => {
  const chunk = fc.string({ unit: fc.constantFrom('a', 'b', '\xe9', '\0', '\r', '\n'), maxLength: 20 });
  const property = fc.property(fc.array(chunk), fc.nat(16), (chunks, maxBytes) => {
    const expected = (chunks.join('').match(/[^\n]*\n|[^\n]+/g) ?? []).map((line) => {
      const text = line.replace('\n', '');
      return { text: text.length > maxBytes ? undefined : text, size: line.length, terminated: text !== line };
    });
    const found = Array.from(linesOf(inOneBuffer(chunks), maxBytes), ({ bytes, size, terminated }) => ({
      text: bytes?.toString('latin1'),
      size,
      terminated,
    }));
    assert.deepEqual(found, expected);
  });
  fc.assert(property, FUZZ);
});

test('a line of 5 GiB is passed over without being kept', () => {
  const mebibyte = Buffer.alloc(1 << 20, 'x');
  function* chunks() {
    for (let count = 0; count < 5 << 10; count++) yield mebibyte;
    assert.ok(process.memoryUsage().arrayBuffers < 256 << 20);
    yield Buffer.from('\nnext');
  }
  const [long, next] = linesOf(chunks(), 4 << 20);
  assert.deepEqual(long, { bytes: undefined, size: 5 * 2 ** 30 + 1, terminated: true });
  assert.equal(next.bytes.toString(), 'next');
});

test('lineByLine passes on whole lines, wherever the chunks are cut, and not a last one that is unfinished', () => {
  const bytes = Buffer.from('één\n\n二\ncut');
  for (let cut = 0; cut <= bytes.length; cut++) {
    const lines = [];
    [bytes.subarray(0, cut), bytes.subarray(cut)].forEach(lineByLine((line) => lines.push(line)));
    assert.deepEqual(lines, ['één', '', '二']);
  }
});
