import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, lines } from '../support/change.ts';

function removedFrom(t, before: Record<string, string>) {
  const emptied = Object.fromEntries(Object.keys(before).map((file) => [file, '\n']));
  return createChange(t, before, emptied)
    .analyse()
    .evidence.removals.map(({ text }) => text);
}

test('an import, a comment or a string is not an assertion', (t) => {
  const before = {
    'a.test.js': lines(
      "import assert from 'node:assert';",
      "const { assertEquals } = require('./asserts');",
      'import {',
      '  assert as check,',
      "} from 'chai';",
      "require.resolve('a');",
      "log('we assert that');",
      '/*',
      'assert.ok(old);',
      '*/',
      'assert.ok(a);',
    ),
    'b_test.go': lines('t.Parallel()', 't.Run("a", nil)', 't.Errorf("b")'),
    'test_c.py': lines('from helpers import assert_same as same', 'with pytest.raises(KeyError):', '    assert c'),
  };
  const expected = ['assert.ok(a);', 't.Errorf("b")', 'with pytest.raises(KeyError):', 'assert c'];
  assert.deepEqual(removedFrom(t, before), expected);
});

test('a guard is known by its code, also on a line that starts with a star', (t) => {
  const before = { 'a.cpp': lines('/* we', ' throw it away */', 'log("throw");', '*out = ok ? a : throw Bad();') };
  assert.deepEqual(removedFrom(t, before), ['*out = ok ? a : throw Bad();']);
});
