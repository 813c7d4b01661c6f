import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createChange, EDIT, TOTAL } from '../support/change.ts';

const FILES = {
  'package.json': '{ "scripts": { "test": "vitest" } }',
  'pyproject.toml': '[tool.pytest.ini_options]\n',
  'total.js': TOTAL,
  'total.py': 'TOTAL = 0 + 1\n',
};

for (const [changed, expected] of [
  [['total.js'], ['npm test']],
  [['total.py'], ['pytest']],
  [
    ['total.js', 'total.py'],
    ['npm test', 'pytest'],
  ],
]) {
  test(`in a project of two languages, the test commands for ${changed} are ${expected}`, (t) => {
    const { evidence } = createChange(t, FILES, Object.fromEntries(changed.map((file) => [file, EDIT]))).analyse();
    assert.deepEqual(
      evidence.testCommands.map(({ command }) => command),
      expected,
    );
  });
}
