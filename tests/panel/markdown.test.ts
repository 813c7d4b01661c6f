import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { blocksOf } from '../../tools/panel/client/markdown/blocks.ts';
import { spansOfOurText, spansOfReply } from '../../tools/panel/client/markdown/spans.ts';
import { FUZZ } from '../support/fuzz.ts';

const blocks = (...lines: string[]) => blocksOf(lines);
const marked = (spans) => spans.filter(({ kind }) => kind !== 'text').map(({ kind, text }) => `${kind} ${text}`);

test('the blocks of a reply', () => {
  assert.deepEqual(blocks('## Done', 'One', 'two', '---', '> said', '>', '> twice', '#12 is no heading'), [
    { kind: 'heading', level: 2, text: 'Done' },
    { kind: 'paragraph', text: 'One\ntwo' },
    { kind: 'rule' },
    { kind: 'quote', lines: ['said', '', 'twice'] },
    { kind: 'paragraph', text: '#12 is no heading' },
  ]);
  assert.deepEqual(blocks('Steps:', '3. Run', '   ```sh', '   make', '   ```', '', '4. Look', '  - up', '* other'), [
    { kind: 'paragraph', text: 'Steps:' },
    {
      kind: 'list',
      start: 3,
      items: [
        ['Run', '```sh', 'make', '```', ''],
        ['Look', '- up'],
      ],
    },
    { kind: 'list', start: undefined, items: [['other']] },
  ]);
  assert.deepEqual(blocks('| A | B |', '|---|:-:|', '| `x \\| y` | 2 |', '', 'a | b'), [
    { kind: 'table', head: ['A', 'B'], rows: [['`x | y`', '2']] },
    { kind: 'paragraph', text: 'a | b' },
  ]);
});

test('a fence holds shorter ones, and one that is left open runs to the end', () => {
  assert.deepEqual(blocks('````md', '```', '# x', '````', '```inline```', '~~~', '- y'), [
    { kind: 'code', language: 'md', lines: ['```', '# x'] },
    { kind: 'paragraph', text: '```inline```' },
    { kind: 'code', language: '', lines: ['- y'] },
  ]);
});

test('marks count at the edges of words only', () => {
  assert.deepEqual(marked(spansOfReply('**Use `a/**/b`**, *not* _this_ or ~~that~~: [docs](a.md), 是**重點**。#3')), [
    'strong Use `a/**/b`',
    'em not',
    'em this',
    's that',
    'link docs',
    'strong 重點',
  ]);
  for (const plain of ['src/**/*.ts and lib/**/*.js', '2**3 or 4**5', 'a * b * c', '__init__.py', 'max_retry_count']) {
    assert.deepEqual(spansOfReply(plain), [{ kind: 'text', text: plain }]);
  }
  assert.deepEqual(marked(spansOfReply('*.ts or *.js, calls[0](x), \\*as is\\*')), []);
});

test("in our own text a number cites a turn, but not in code or in somebody's words", () => {
  const line = 'Not started: Close issue #3 (see #4) (#7), `#5`, #9 of 1a2b:';
  assert.deepEqual(marked(spansOfOurText(line, ['Close issue #3 (see #4) ('])), [
    'turn #7',
    'code #5',
    'turn #9 of 1a2b',
  ]);
  assert.deepEqual(marked(spansOfOurText('#3 (#3)', ['#3 ('])), ['turn #3']);
});

test('any text is read to its end, and no letter of it is lost', () => {
  const piece = fc.constantFrom(...'Q Q | - 1. > # ``` ` * ** _ ~~ [ ] ( ) \\ ---'.split(' '), ' ', '  ', '\n', '\n');
  const letters = (value: unknown) => JSON.stringify(value).split('Q').length;
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join('');
      assert.equal(letters(spansOfReply(text)), letters(text));
      // All that follows a fence on its line but the language is left out.
      if (!/```|~~~/.test(text)) assert.equal(letters(blocksOf(text.split('\n'))), letters(text));
    }),
    { ...FUZZ, numRuns: FUZZ.numRuns * 10 },
  );
});
