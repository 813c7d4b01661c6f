import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { Module } from '../../../../tools/qa/languages/python/module.ts';
import { parseTokens } from '../../../../tools/qa/languages/python/syntax/parse.ts';
import { tokenize } from '../../../../tools/qa/languages/python/syntax/tokenizer.ts';
import { Kind } from '../../../../tools/qa/languages/tokens.ts';
import { SourceText } from '../../../../tools/qa/source/source-text.ts';
import { FUZZ } from '../../../support/fuzz.ts';
import { analyse, TOTAL } from './support.ts';

const FRAGMENTS = [
  ...'( ) [ ] { } , : ; . = := += -> * ** @ | ! # \\ " \' """ f" f\'\'\' rb" {{ \\N{ 1 é total self Cart __all__'.split(
    ' ',
  ),
  ...'def class lambda for in if else with as import from global nonlocal match case type async assert return or del'
    .split(' ')
    .map((word) => ` ${word} `),
  ...[
    '\n',
    '\r\n',
    '\n    ',
    '\n\t',
    '\ndef test_a(total):\n ',
    '\nclass Cart(Cart):\n ',
    '\nfrom shop.cart import *\n',
  ],
];
const REPEATED = [
  '(',
  'f"{',
  'f"{a:{',
  'lambda:',
  'lambda a=',
  '[a for a in ',
  'a=',
  'a:',
  '(a:=',
  'a:=',
  'a.',
  'a().',
  'a or ',
  '@a\n',
  'def a(',
  'import a;',
  'a: List[',
];

const soupOf = (maxLength: number) =>
  fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(''));
const read = (text: string) => new Module('test_a.py', new SourceText(Buffer.from(text)));

test('any text gives paired brackets, lines in order, and facts that lie inside the file', () => {
  const property = fc.property(fc.oneof(soupOf(200), soupOf(20), fc.string({ unit: 'binary' })), (text) => {
    const { tokens, statements, outline, tests, syntax } = read(text);
    const { kinds, partners, lines } = tokens;
    const open: number[] = [];
    kinds.forEach((kind, token) => {
      if (kind === Kind.open) open.push(token);
      if (kind === Kind.close) assert.deepEqual([partners[token], partners[partners[token]]], [open.pop(), token]);
      assert.ok(lines[token] >= (lines[token - 1] ?? 1));
    });
    assert.deepEqual(open, []);
    for (const { start, end } of [
      ...statements,
      ...outline.units,
      ...syntax.blocks,
      ...tests.cases,
      ...tests.assertions,
    ]) {
      assert.ok(start >= 0 && start <= end && end < kinds.length);
    }
    assert.ok(statements.every(({ start }, index) => start >= (statements[index - 1]?.end ?? 0)));
  });
  fc.assert(property, FUZZ);
});

test('the work for each token is bounded, however a fragment is repeated or nested', () => {
  const LOOKS_PER_TOKEN = 120;
  const check = (unit: string) => {
    let looks = 0;
    const counting = (list) => new Proxy(list, { get: (target, key) => (looks++ < 0 ? undefined : target[key]) });
    const { tokens, ...rest } = tokenize(unit.repeat(600));
    parseTokens({ ...rest, tokens: { ...tokens, texts: counting(tokens.texts), kinds: counting(tokens.kinds) } });
    assert.ok(looks <= tokens.kinds.length * LOOKS_PER_TOKEN, `${looks} looks at ${JSON.stringify(unit)}`);
  };
  REPEATED.forEach(check);
  fc.assert(fc.property(soupOf(6), check), FUZZ);
});

test('nesting of any depth does not overflow the stack', () => {
  const indented = Array.from({ length: 2_000 }, (_, depth) => `${' '.repeat(depth)}class A:\n`).join('');
  for (const text of [
    `${indented}${' '.repeat(2_000)}def test_a(): pass`,
    ...REPEATED.map((unit) => unit.repeat(12_000)),
  ]) {
    const { tokens, tests } = read(text);
    assert.equal(tokens.kinds.at(-1), Kind.end);
    assert.ok(tests.cases.length <= 1);
  }
});

test('no text in other files keeps a caller from being found', (t) => {
  const long = REPEATED.map((unit) => `x = ${unit.repeat(3_000)}total\nx.total\n`);
  const texts = [...long, ...fc.sample(soupOf(200), { ...FUZZ, numRuns: Math.min(FUZZ.numRuns, 1_000) })];
  const { uses } = analyse(t, {
    ...Object.fromEntries(texts.map((text, n) => [`tests/test_${n}.py`, `from shop.cart import total, Cart\n${text}`])),
    'shop/cart.py': `${TOTAL}class Cart:\n    def total(self): return 0 + 1\n`,
    'main.py': 'from shop.cart import total\ntotal(1)\n',
  });
  assert.ok(uses('total').includes('main.py:2'));
});

test('a bracket that is never closed spoils one statement, and is reported', () => {
  const { outline, problemLine } = read('a = 1\nb = call(\ndef c(): pass\n');
  assert.deepEqual([outline.units.map(({ name }) => name), problemLine], [['a', 'b', 'c'], 2]);
});

test('a file whose lines end in a lone carriage return is reported', () => {
  assert.equal(read('a = 1\rb = 2\r').problemLine, 1);
});
