import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { bestLine } from '../../../tools/handoff/find/best-line.ts';
import { holdsPhrase, passageOf } from '../../../tools/handoff/find/passage.ts';
import { parseQuestion } from '../../../tools/handoff/find/question.ts';
import { stemOf } from '../../../tools/handoff/find/stem.ts';
import { hashOfTerm, weighTerms, weightOf } from '../../../tools/handoff/find/term-weights.ts';
import { termsOf } from '../../../tools/handoff/find/terms.ts';
import { FUZZ } from '../../support/fuzz.ts';

test('the forms of a word have one stem, and other words have others', () => {
  const families = [
    'retry retries retried retrying',
    'cache caches cached caching',
    'migrate migrates migrated migrating migration migrations',
    'stop stops stopped stopping',
    'parse parser parsers parsing',
    'order orders ordered ordering',
    'implement implemented implementation',
    'pass passes passed',
    'fix fixes fixed',
    'auth',
    'author authors',
    'comment comments',
    'com',
    'string strings',
    '100',
    '1000',
  ].map((family) => [...new Set(family.split(' ').map(stemOf))]);

  for (const stems of families) assert.equal(stems.length, 1, stems.join());
  assert.equal(new Set(families.flat()).size, families.length);
});

test('a stem is the start of its word', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{1,12}(?:s|ing|ed|ation|ies|)$/), (word) => word.startsWith(stemOf(word))),
  );
});

test('an identifier gives its parts, and itself as one word', () => {
  assert.deepEqual(termsOf('readHTTPBody2'), { inOrder: ['read', 'http', 'bod', '2'], aliases: ['readhttpbody2'] });
  assert.deepEqual(termsOf('MAX_RETRIES'), termsOf('maxRetries'));
  assert.deepEqual(termsOf('URLs').inOrder, ['url']);
});

test('letter case, accents and full-width letters make no difference', () => {
  assert.deepEqual(termsOf('Café ＡＰＩ СКЛАД'), termsOf('cafe api склад'));
  assert.deepEqual(termsOf('cafe\u0301'), termsOf('café'));
});

test('text without spaces gives each two neighbours, also right beside Latin letters', () => {
  assert.deepEqual(termsOf('修复API登录页').inOrder, ['修复', 'api', '登录', '录页']);
  assert.deepEqual(termsOf('サーバー').inOrder, ['サー', 'ーバ', 'バー']);
  assert.deepEqual(parseQuestion('登录页').terms, ['登录', '录页']);
});

test('a phrase is found in its order only, also over the end of a line', () => {
  const passage = passageOf('user', 1, 'Call getUser when the connection\n\nresets, not before.');
  const has = (phrase: string) => holdsPhrase(passage, parseQuestion(`"${phrase}"`).phrases[0]);

  assert.deepEqual(['connection reset', 'reset connection', 'call when'].map(has), [true, false, false]);
});

test('a term counts once a passage, by whose it is', () => {
  const weighed = weighTerms([passageOf('user', 1, 'tax tax tax'), passageOf('agent', 2, 'tax cart')]);

  assert.deepEqual(
    ['tax', 'cart', 'other'].map((term) => weightOf(weighed, hashOfTerm(term))),
    [7, 2, 0],
  );
});

test('any line of any text is found by asking for it as a phrase', () => {
  const line = fc.string({
    unit: fc.oneof(
      fc.constantFrom(' ', '|', '_', 'A', 'b', '7', '页', 'é'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    ),
  });
  const isFound = (lines: string[], choice: number) => {
    const passage = passageOf('user', 1, lines.join('\n'));
    const asked = passage.text.split('\n')[choice % lines.length];
    const question = parseQuestion(`"${asked.replace(/["“”„「」]/g, ' ')}"`);
    const weighed = weighTerms([passage]);
    const rarities = new Map(question.terms.map((term) => [term, 1]));

    assert.ok(question.terms.every((term) => weightOf(weighed, hashOfTerm(term)) > 0));
    assert.ok(question.phrases.every((phrase) => holdsPhrase(passage, phrase)));
    assert.equal(bestLine([passage], question, rarities) !== undefined, question.terms.length > 0);
  };
  fc.assert(fc.property(fc.array(line, { minLength: 1 }), fc.nat(), isFound), FUZZ);
});
