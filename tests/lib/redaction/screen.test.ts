import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { findByRules, RULES } from '../../../tools/lib/redaction/find.ts';
import { type Screen, screenFor } from '../../../tools/lib/redaction/screen.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { body, FORMS, LOOKALIKES, unmarked } from './forms.ts';

const quickScreen = screenFor(RULES);
const noScreen: Screen = (text, tryRule) => {
  for (let at = 0; at < text.length; at++) for (const rule of RULES) tryRule(rule, at);
};
const forms = [...Object.values(FORMS).flat(), ...LOOKALIKES].map(unmarked);

function assertSameWithoutScreen(text: string) {
  const found = (screen: Screen) => new Set(findByRules(text, screen).map((secret) => JSON.stringify(secret)));
  assert.deepEqual(found(quickScreen), found(noScreen), JSON.stringify(text));
}

test('the quick screen loses nothing of any form, in any letter case', () => {
  for (const form of forms) for (const text of [form, form.toUpperCase()]) assertSameWithoutScreen(text);
});

test('the quick screen never changes the result', () => {
  // Words come from the forms too, so that a rule with a missing clue is still met.
  const word = fc.constantFrom(...new Set(forms.flatMap((form) => form.split(/\b/))));
  const clue = fc.constantFrom(...RULES.flatMap(({ clues }) => clues));
  const link = fc.constantFrom('=', ': ', '：', ' ', '\t', '\\t', '\n', '"', '$', '_', '-', body(40));
  const piece = fc.oneof(fc.constantFrom(...forms), word, clue, link, fc.string({ unit: 'binary', maxLength: 2 }));
  const property = fc.property(fc.array(piece, { maxLength: 8 }), fc.nat(), piece, (pieces, place, inserted) => {
    const text = pieces.join('');
    const at = place % (text.length + 1);
    assertSameWithoutScreen(text.slice(0, at) + inserted + text.slice(at));
  });
  fc.assert(property, FUZZ);
});

test('a clue is seen across the pieces in which a long text is read', () => {
  for (let length = 16_370; length < 16_390; length++) {
    assert.equal(findByRules(`${' '.repeat(length)}password=hunter2`, quickScreen).length, 1);
  }
});
