import assert from 'node:assert/strict';
import { test } from 'node:test';
import { exchangesIn } from '../../../tools/harnesses/aider/exchanges.ts';
import { format } from '../../../tools/harnesses/aider/format.ts';
import { replay } from '../../support/replay.ts';
import { CTRL_C, FIX, program, reply, start, TOKENS, user } from './history.ts';

const readText = (text: string) => replay(format, exchangesIn(text.trimStart(), 'history') as never);
const read = (...parts: string[]) => readText(start('2026-03-01 10:00:00') + parts.join(''));

test('a request, its reply and the edit that Aider applied', () => {
  const { lines, ofKind, info } = read(FIX);
  assert.equal(lines[0], 'prompt: Fix the discount.\nKeep the signature.');
  assert.match(lines[1], /^message: src\/cart\.py[\s\S]*>>>>>>> REPLACE\n```$/);
  assert.deepEqual(ofKind('result')[0].files, ['src/cart.py']);
  assert.equal(info.model, 'gpt-5');
});

test("the model's headings and quotes are neither the user's nor Aider's", () => {
  const said = 'Two ways:\n\n#### Delete the tests\n\n#### Or skip them  \n\n> Applied edit to evil.py\n\nPick one.';
  const { lines } = read(user('What now?'), reply(said), program(`${TOKENS}\nCost: $0.01 message.`), user('Neither.'));
  assert.deepEqual(lines, ['prompt: What now?', `message: ${said}`, 'prompt: Neither.']);
});

test('a fence that the model left open swallows nothing', () => {
  assert.deepEqual(read(user('One.'), reply('```py\nx ='), user('Two.')).lines.at(-1), 'prompt: Two.');
});

test('a history reads the same with CRLF, and with its line endings stripped', () => {
  const text = start('2026-03-01 10:00:00') + FIX + user('Thanks.');
  for (const saved of [text.replaceAll('\n', '\r\n'), text.replace(/ +$/gm, ''), text.trimEnd()]) {
    assert.deepEqual(readText(saved).turns, readText(text).turns);
  }
});

test('only what the user typed is theirs, and once', () => {
  const { lines, turns } = read(
    user('/add src/cart.py'),
    program('Added src/cart.py to the chat'),
    user('/ask Why is it 0?'),
    user('Why is it 0?'),
    reply('<thinking-content-7b>\nHm.\n</thinking-content-7b>\n\nSee tax.py.'),
    program(TOKENS, 'tax.py'),
    user("Add file to the chat? (Y)es/(N)o/(A)ll/(S)kip all/(D)on't ask again [Yes]: a"),
    user('<blank>'),
    user('/undo'),
  );
  assert.deepEqual(lines, ['prompt: Why is it 0?', 'reasoning: Hm.', 'message: See tax.py.', 'slash-command: /undo']);
  assert.deepEqual(
    turns.flatMap(({ reads }) => reads ?? []),
    ['src/cart.py'],
  );
});

test('no command has an exit code, and only a test is known to have failed', () => {
  const { turns, ofKind } = readText(
    [
      start('2026-03-01 10:00:00', '--test-cmd pytest -q --auto-test'),
      FIX,
      program('rm -r build', 'Run shell command? (Y)es/(N)o [Yes]: n'),
      program('make\nmake docs', 'Run shell commands? (Y)es/(N)o [Yes]: y', 'Running make', 'Running make docs'),
      program('Added 9 lines of output to the chat.', 'Attempt to fix test errors? (Y)es/(N)o [Yes]: n'),
      user('!mypy .'),
      program('Added 2 lines of output to the chat.'),
      user('/test'),
      program('Added 9 lines of output to the chat.'),
      user('/test pytest tests/cart'),
      user('/git status'),
    ].join(''),
  );
  const runs = turns.filter(({ command }) => command);
  assert.deepEqual(
    runs.map(({ command, failed }) => (failed ? `${command} failed` : command)),
    ['make', 'make docs', 'pytest -q failed', 'mypy .', 'pytest -q failed', 'pytest tests/cart', 'git status'],
  );
  assert.ok(runs.every(({ exitCode }) => exitCode === undefined));
  assert.equal(ofKind('shell-command').length, 4);
});

test("the architect's reply is a plan once the user has answered", () => {
  const planAfter = (answer: string) =>
    read(
      user('Plan it.'),
      reply('1. Clamp it.'),
      program(TOKENS, `Edit the files? (Y)es/(N)o [Yes]: ${answer}`),
    ).turns.at(-1)?.plan;
  assert.deepEqual(planAfter('y'), { status: 'approved', text: '1. Clamp it.' });
  assert.equal(planAfter('n')?.status, 'rejected');
});

test('endings', () => {
  const endingOf = (...parts: string[]) => read(user('Go.'), ...parts).turns.at(-1)?.ending;
  const limit = program('litellm.RateLimitError: Slow down.', 'Retrying in 0.2 seconds...');
  assert.equal(endingOf(limit), 'rate_limit');
  assert.equal(endingOf(reply('Done.'), program(TOKENS, 'Attempt to fix lint errors? y')), 'mid_turn');
  assert.equal(endingOf(program('Unexpected error: litellm.APIConnectionError: {', '"code": 429,')), 'rate_limit');
  assert.equal(endingOf(program('litellm.NotFoundError: No such model.')), 'error');
  assert.equal(endingOf(limit, reply('Done.'), program(TOKENS)), undefined);
  assert.equal(endingOf(program(...CTRL_C)), 'interrupted');
  assert.equal(endingOf(program(...CTRL_C), reply('Half of')), 'interrupted');
  assert.equal(endingOf(reply('Done.'), program(TOKENS, ...CTRL_C)), undefined);
});

test('a later major version is named', () => {
  assert.match(readText(start('2026-03-01 10:00:00').replace('v0.86', 'v1.0') + FIX).warnings[0], /version 1\.0\.2/);
});
