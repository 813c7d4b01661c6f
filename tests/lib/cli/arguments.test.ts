import assert from 'node:assert/strict';
import { test } from 'node:test';
import { parseArguments } from '../../../tools/lib/cli/arguments.ts';

const OPTIONS = {
  force: { type: 'boolean', short: 'f' },
  goal: { type: 'string', value: 'TEXT' },
  mode: { type: 'string', value: 'MODE', choices: ['read', 'write'] },
  check: { type: 'string', value: 'COMMAND', multiple: true },
  jobs: { type: 'integer', value: 'N', min: 1, max: 8 },
};

const parse = (line: string, verb: object = {}) =>
  parseArguments({ options: OPTIONS, positionals: ['ID', '[NAME]'], ...verb }, line.split(' ').filter(Boolean));

test('options come in any place and either spelling, and are typed', () => {
  assert.deepEqual(parse('--jobs=2 one -f --check a --json --mode read two --check b'), {
    options: { force: true, goal: undefined, mode: 'read', check: ['a', 'b'], jobs: 2 },
    positionals: ['one', 'two'],
    rest: [],
    json: true,
  });
  assert.deepEqual(parse('one').options, {
    force: false,
    goal: undefined,
    mode: undefined,
    check: [],
    jobs: undefined,
  });
});

test('a value may begin with a dash', () => {
  assert.equal(parse('one --goal -').options.goal, '-');
  assert.equal(parse('one --goal --verbose').options.goal, '--verbose');
  assert.equal(parse('one --goal=--force').options.goal, '--force');
});

test('words after -- are never options', () => {
  assert.deepEqual(parse('-- --force -x').positionals, ['--force', '-x']);
  const { positionals, rest, json } = parse('one -- npm --json -- x', { takesRest: true });
  assert.deepEqual([positionals, rest, json], [['one'], ['npm', '--json', '--', 'x'], false]);
});

test('WORDS... takes all that remain', () => {
  assert.deepEqual(parse('a b c', { positionals: ['WORDS...'] }).positionals, ['a', 'b', 'c']);
});

const COMMAND_VERB = { positionals: [], takesRest: true };

for (const [line, message, verb] of [
  ['', 'ID is required.'],
  ['a b c', 'Unexpected argument "c".'],
  ['a --froce', 'Unknown option --froce. Did you mean --force?'],
  ['a --constructor', 'Unknown option --constructor.'],
  ['a --force=no', '--force takes no value, but got "no".'],
  ['a --goal', '--goal needs a value: --goal TEXT'],
  ['a --goal --force', '--goal needs a value: --goal TEXT'],
  ['a --goal x --goal y', '--goal was given more than once.'],
  ['a --mode exec', '--mode must be one of read, write, but got "exec".'],
  ['a --jobs 9', '--jobs must be a whole number from 1 to 8, but got "9".'],
  ['a --jobs 1.5', '--jobs must be a whole number from 1 to 8, but got "1.5".'],
  ['a', '--to NAME is required.', { options: { to: { type: 'string', value: 'NAME', required: true } } }],
  ['npm test', 'Unexpected argument "npm". Put -- before the command.', COMMAND_VERB],
  ['ls -l', 'Unexpected argument "ls". Put -- before the command.', COMMAND_VERB],
] as const) {
  test(`"${line}": ${message}`, () => assert.throws(() => parse(line, verb), { code: 'usage', message }));
}
