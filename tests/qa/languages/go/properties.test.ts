import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { GoFile } from '../../../../tools/qa/languages/go/go-file.ts';
import { canBothHold } from '../../../../tools/qa/languages/go/packages/build-constraints.ts';
import { parseTopLevel } from '../../../../tools/qa/languages/go/syntax/declarations.ts';
import { Parser } from '../../../../tools/qa/languages/go/syntax/parser.ts';
import { tokenize } from '../../../../tools/qa/languages/go/syntax/tokenizer.ts';
import { Kind } from '../../../../tools/qa/languages/tokens.ts';
import { SourceText } from '../../../../tools/qa/source/source-text.ts';
import { FUZZ } from '../../../support/fuzz.ts';
import { EDIT } from '../../support/change.ts';
import { goChange } from './support.ts';

const WORDS =
  'package import func type var const struct interface map chan if else for range switch select case default';
const FRAGMENTS = [
  ...`${WORDS} return goto a b _ 1 0x1p-2 é`.split(' ').map((word) => `${word} `),
  ...'( ) [ ] { } , ; : := = . ... * & <- ~ | ++ " \' ` \\ // /* */'.split(' '),
  ...['\n', '\r\n', '"s"', 'a.Sum', '.(type)', 'a := b', 't.Fatal()', 't.Skip()', 'assert.Equal(t, a)'],
  ...['t.Run("n", func(t *testing.T) {', 'func TestA(t *testing.T) {', 'func (s *S[T]) TestB() {'],
];
const REPEATED = [
  ...['(', '[', '{', '*', 'func() ', 'func(', 'func() {', 'struct{ a ', 'interface{ a() ', 'map[', '[]', 'a.', 'a, '],
  ...['a: ', 'a{', 'a[', 'a().', 'if a {} else ', 'switch { case a: ', 'a := a\n', 'type a[b ', '/*', '`', 'a, b = '],
];
const STARTS = ['', 'type T ', 'var v = ', 'func TestA(t *testing.T) {\n'];

const SAMPLE = `package shop

import (
	"testing"
	s "example.com/shop"
)

type Cart[T any] struct {
	*s.Base
	items map[string][]T \`json:"items"\`
}

func TestSum(t *testing.T) {
	for _, c := range []struct{ a int }{{a: 1}} {
		t.Run("sums", func(t *testing.T) {
			if got, err := s.New(c.a).Sum(); err != nil {
				t.Fatalf("%v", got)
			}
		})
	}
}
`;

const soupOf = (maxLength: number) =>
  fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength, size: 'max' }).map((parts) => parts.join(''));
const place = fc.nat(SAMPLE.length);
const damaged = fc
  .tuple(place, place, soupOf(20))
  .map(([from, to, text]) => SAMPLE.slice(0, from) + text + SAMPLE.slice(to));
const started = fc.tuple(fc.constantFrom(...STARTS), soupOf(200)).map((parts) => parts.join(''));
const anySource = fc.oneof(started, started, damaged, fc.string({ unit: 'binary' }));

const parse = (text: string) => new GoFile('a_test.go', new SourceText(Buffer.from(text)));

test('any text gives paired brackets, lines in order, and facts that lie inside the file', () => {
  const property = fc.property(anySource, (text) => {
    const module = parse(text);
    const { kinds, partners, lines } = module.tokens;
    const open: number[] = [];
    kinds.forEach((kind, token) => {
      if (kind === Kind.open) open.push(token);
      if (kind === Kind.close) assert.deepEqual([partners[token], partners[partners[token]]], [open.pop(), token]);
      assert.ok(lines[token] >= (lines[token - 1] ?? 1));
    });
    assert.deepEqual(open, []);
    const { cases, assertions } = module.tests;
    for (const { start, end } of [...module.outline.units, ...module.statements, ...cases, ...assertions]) {
      assert.ok(start >= 0 && start <= end && end < kinds.length);
    }
    for (const one of cases) {
      for (let use = one.start; use < one.end; use++) assert.ok(module.flowsTo(one, use).every((to) => to < one.end));
    }
  });
  fc.assert(property, FUZZ);
});

test('the work for each token is bounded, however a fragment is repeated or nested', () => {
  const LOOKS_PER_TOKEN = 120;
  const check = (start: string, unit: string) => {
    let looks = 0;
    const counting = (list) =>
      new Proxy(list, {
        get(target, key) {
          looks++;
          return target[key];
        },
      });
    const { tokens } = tokenize(start + unit.repeat(600));
    new Parser({ ...tokens, texts: counting(tokens.texts), kinds: counting(tokens.kinds) }).repeat(parseTopLevel);
    assert.ok(looks <= tokens.kinds.length * LOOKS_PER_TOKEN, `${looks} looks at ${JSON.stringify(start + unit)}`);
  };
  for (const start of STARTS) for (const unit of REPEATED) check(start, unit);
  fc.assert(fc.property(fc.constantFrom(...STARTS), soupOf(6), check), FUZZ);
});

test('nesting of any depth does not overflow the stack', () => {
  for (const start of STARTS) {
    for (const unit of REPEATED) assert.equal(parse(start + unit.repeat(12_000)).tokens.kinds.at(-1), Kind.end);
  }
  assert.equal(canBothHold('('.repeat(50_000), '!'.repeat(50_000)), true);
});

test('a sound use is found among any files of the same package', (t) => {
  const texts = fc.sample(anySource, { ...FUZZ, numRuns: Math.min(FUZZ.numRuns, 2_000) });
  const files = Object.fromEntries(texts.map((text, n) => [`f${n}_test.go`, `package shop\n${text}`]));
  const cart =
    'package shop\n\ntype S struct{}\n\nfunc (S) Sum() int { return 0 + 1 }\nfunc a() int { return S{}.Sum() }\n';
  assert.ok(
    goChange(t, { ...files, 'cart.go': cart }, { 'cart.go': EDIT })
      .references('S.Sum')
      .includes('cart.go:6'),
  );
});
