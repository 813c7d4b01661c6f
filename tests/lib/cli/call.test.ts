import assert from 'node:assert/strict';
import { test } from 'node:test';
import { callVerb } from '../../../tools/lib/cli/call.ts';
import { memoryIo } from '../../../tools/lib/cli/memory-io.ts';

const verb = {
  positionals: ['ID'],
  options: {
    force: { type: 'boolean' },
    mode: { type: 'string', value: 'MODE', choices: ['read', 'write'] },
    check: { type: 'string', value: 'COMMAND', multiple: true },
    jobs: { type: 'integer', value: 'N', min: 1, max: 8 },
  },
  run: ({ options, positionals }) => ({ json: { ...options, positionals } }),
};

const call = (given: object) =>
  callVerb(verb, { positionals: ['one'], ...given }, { surroundings: {}, io: memoryIo() }).json;

test('data arrives as the words would, and no text is taken for an option', () => {
  assert.deepEqual(call({ positionals: ['--force'], options: { check: ['--jobs', '--'], jobs: 2, mode: null } }), {
    force: false,
    mode: undefined,
    check: ['--jobs', '--'],
    jobs: 2,
    positionals: ['--force'],
  });
});

for (const [given, message] of [
  [{ positionals: [] }, 'ID is required.'],
  [{ positionals: ['a', 'b'] }, 'Unexpected argument "b".'],
  [{ rest: ['ls'] }, 'Unexpected argument "ls".'],
  [{ options: { froce: true } }, 'Unknown option --froce. Did you mean --force?'],
  [{ options: { force: 'yes' } }, '--force must be true or false, but got "yes".'],
  [{ options: { mode: ['read'] } }, '--mode must be text, but got ["read"].'],
  [{ options: { mode: 'exec' } }, '--mode must be one of read, write, but got "exec".'],
  [{ options: { check: ['a', 1] } }, '--check must be text, but got 1.'],
  [{ options: { jobs: 1.5 } }, '--jobs must be a whole number from 1 to 8, but got "1.5".'],
] as const) {
  test(message, () => assert.throws(() => call(given), { code: 'usage', message }));
}
