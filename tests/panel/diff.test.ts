import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { changedWords, changedWordsAcross, linesBetween } from '../../tools/panel/client/diff/compare.ts';
import { isRewrapped, pairUp } from '../../tools/panel/client/diff/pairs.ts';
import { syntaxOf } from '../../tools/panel/client/diff/syntax.ts';
import { FUZZ } from '../support/fuzz.ts';

const cut = (text: string, spans) => spans.map(({ start, end }) => text.slice(start, end));

test('a diff and its pairs hold both texts, whole and in order', () => {
  const lines = fc.array(fc.constantFrom('a b c', 'a b d', 'x', 'x y', '}', ' '), { maxLength: 30 });
  const holdsBoth = (olds: string[], news: string[]) => {
    const pairs = pairUp(linesBetween(olds.join('\n'), news.join('\n')));
    const side = (name: string) => pairs.flatMap((pair) => pair[name]?.text ?? []);
    assert.deepEqual([side('before'), side('after')], [olds, news]);
  };
  fc.assert(fc.property(lines, lines, holdsBoth), FUZZ);
});

test('an edited line is paired with its new version, past an inserted one', () => {
  const pairs = pairUp(linesBetween('return total(items);', '// With tax.\nreturn total(items, tax);'));
  assert.deepEqual(
    pairs.map(({ before, after, isEdit }) => [before?.oldLine, after?.newLine, isEdit]),
    [
      [undefined, 1, undefined],
      [1, 2, true],
    ],
  );
});

test('changed words are found, also where there are no spaces', () => {
  for (const [before, after, expected] of [
    ['if (a < b) go();', 'if (a <= b) stop();', [['go'], ['=', 'stop']]],
    ['請重新執行', '請立即執行', [['重新'], ['立即']]],
  ] as const) {
    const [removed, added] = changedWords(before, after);
    assert.deepEqual([cut(before, removed), cut(after, added)], expected);
  }
});

test('in a call that is wrapped anew, only the new argument has changed', () => {
  const [before, after] = [['open(file, mode, 10);'], ['open(', '  file,', '  mode,', '  10,', '  lock);']];
  const asLines = (texts: string[]) => texts.map((text) => ({ text }));
  assert.ok(isRewrapped(asLines(before), asLines(after)));
  const [removed, added] = changedWordsAcross(before, after);
  assert.deepEqual([removed.flat(), after.flatMap((text, row) => cut(text, added[row]))], [[], [',', 'lock']]);
});

test('syntax follows the language, and a comment or string across lines', () => {
  const coloured = (path: string, ...lines: string[]) =>
    syntaxOf(path, lines).map((spans, row) =>
      spans.map(({ kind, start, end }) => `${kind} ${lines[row].slice(start, end)}`),
    );
  assert.deepEqual(coloured('a.ts', '/* if', '', 'x */ if (u === "//") 1'), [
    ['comment /* if'],
    ['comment '],
    ['comment x */', 'keyword if', 'string "//"', 'literal 1'],
  ]);
  assert.deepEqual(coloured('a.py', 'x = a // b # """'), [['comment # """']]);
  assert.deepEqual(coloured('a.rs', "fn f<'a>(x: &'a str)"), [['keyword fn']]);
  assert.deepEqual(coloured('notes.txt', 'if "so"'), [[]]);
});
