import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import fc from 'fast-check';
import { Module } from '../../../../../tools/qa/languages/javascript/modules/module.ts';
import { Parser } from '../../../../../tools/qa/languages/javascript/syntax/parser.ts';
import { parseStatement } from '../../../../../tools/qa/languages/javascript/syntax/statements.ts';
import { tokenize } from '../../../../../tools/qa/languages/javascript/syntax/tokenizer.ts';
import { Kind } from '../../../../../tools/qa/languages/tokens.ts';
import { SourceText } from '../../../../../tools/qa/source/source-text.ts';
import { FUZZ } from '../../../../support/fuzz.ts';
import { FRAGMENTS, REPEATED } from '../../../support/hostile-source.ts';

const soup = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 200, size: 'max' }).map((parts) => parts.join(''));
const realSource = fs.readFileSync(
  new URL('../../../../../tools/qa/languages/javascript/uses/references.ts', import.meta.url),
  'utf8',
);
const place = fc.nat(realSource.length);
const damaged = fc
  .tuple(place, place, soup)
  .map(([from, to, text]) => realSource.slice(0, from) + text + realSource.slice(to));
const anySource = fc.oneof(soup, soup, damaged, fc.string({ unit: 'binary' }));

test('any text gives paired brackets, lines in order, and facts that lie inside the file', () => {
  const property = fc.property(anySource, fc.constantFrom('a.test.ts', 'a.test.tsx'), (text, file) => {
    const module = new Module(file, new SourceText(Buffer.from(text)));
    const { kinds, partners, lines } = module.syntax.tokens;
    const open: number[] = [];
    kinds.forEach((kind, token) => {
      if (kind === Kind.open) open.push(token);
      if (kind === Kind.close) assert.deepEqual([partners[token], partners[partners[token]]], [open.pop(), token]);
      assert.ok(lines[token] >= (lines[token - 1] ?? 1));
    });
    assert.deepEqual(open, []);
    const { declarations, statements, loads } = module.syntax;
    for (const { start, end } of [...declarations, ...statements, ...loads, ...module.tests.cases]) {
      assert.ok(start >= 0 && start <= end && end < kinds.length);
    }
  });
  fc.assert(property, FUZZ);
});

/** Counts the parser's looks at tokens, which needs no clock. The benchmark times the same inputs. */
function looksAt(source: string) {
  let looks = 0;
  const counting = (list) =>
    new Proxy(list, {
      get(target, key) {
        looks++;
        return target[key];
      },
    });
  const { tokens } = tokenize(source, true);
  const parser = new Parser({ ...tokens, texts: counting(tokens.texts), kinds: counting(tokens.kinds) });
  parser.repeat(parseStatement);
  return { looks, tokens: tokens.kinds.length };
}

test('the work for each token is bounded, however a fragment is repeated or nested', () => {
  const LOOKS_PER_TOKEN = 120;
  const check = (unit: string) => {
    const { looks, tokens } = looksAt(unit.repeat(600));
    assert.ok(looks <= tokens * LOOKS_PER_TOKEN, `${looks} looks at ${tokens} tokens of ${JSON.stringify(unit)}`);
  };
  REPEATED.forEach(check);
  const unit = fc.array(fc.constantFrom(...FRAGMENTS), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(''));
  fc.assert(fc.property(unit, check), FUZZ);
});

test('nesting of any depth does not overflow the stack', () => {
  for (const unit of REPEATED) {
    const module = new Module('a.test.tsx', new SourceText(Buffer.from(`type T = ${unit.repeat(12_000)}`)));
    assert.equal(module.syntax.tokens.kinds.at(-1), Kind.end);
    assert.ok(new Module('a.test.tsx', new SourceText(Buffer.from(unit.repeat(12_000)))).tests.cases.length > 0);
  }
});
