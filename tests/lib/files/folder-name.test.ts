import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { folderName, hashedFolderName, isHashedFolderName } from '../../../tools/lib/files/folder-name.ts';
import { FUZZ } from '../../support/fuzz.ts';

const piece = fc.constantFrom(...'aA1_-.~/\\: \0\né語', 'e\u0301', '\ud800', '\ud801', 'con', 'NUL', 'x'.repeat(99));
const names = fc.uniqueArray(fc.string({ unit: piece, maxLength: 4 }), { size: 'medium' });

test('an ordinary name is kept as it is', () => {
  for (const name of ['shop-api', 'v1.2_final', 'console', '9f37378e-1e58-4ffa-96bb-11b5db0e917d']) {
    assert.equal(folderName(name), name);
  }
  assert.match(folderName('../my café'), /^my-caf~[0-9a-f]{16}$/);
});

test('any name gives one short, visible segment that Windows accepts, and no two give the same', () => {
  const property = fc.property(names, (given) => {
    for (const name of given) {
      const segment = folderName(name);
      assert.match(segment, /^\w[\w.~-]{0,99}$/);
      assert.doesNotMatch(segment, /\.$|^(?:con|nul)(?:\.|$)/i);
      assert.equal(isHashedFolderName(segment), segment !== name);
    }
    assert.equal(new Set(given.map(folderName)).size, given.length);
  });
  fc.assert(property, FUZZ);
});

test('hashed names differ even where letter case is ignored', () => {
  const property = fc.property(names, (given) => {
    assert.equal(new Set(given.map((name) => hashedFolderName(name).toLowerCase())).size, given.length);
  });
  fc.assert(property, FUZZ);
});
