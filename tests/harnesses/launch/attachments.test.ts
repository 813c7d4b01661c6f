import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import fc from 'fast-check';
import { requireHarness } from '../../../tools/harnesses/index.ts';
import { splitToFit } from '../../../tools/harnesses/launch/attachments.ts';
import { planInteractive } from '../../../tools/harnesses/launch/plan.ts';
import { promptFilesNamedIn } from '../../../tools/harnesses/launch/prompt-file.ts';
import { writeLaunchFiles } from '../../../tools/harnesses/launch/run.ts';
import { FUZZ } from '../../support/fuzz.ts';
import { createSandbox } from '../../support/sandbox.ts';

for (const [what, text, limits, parts] of [
  ['a text at its limits stays whole', 'ab\ncd', { bytes: 5, lines: 2, bytesPerLine: 2 }, ['ab\ncd']],
  ['too many lines are split', 'a\nb\nc', { lines: 2 }, ['a\nb', 'c']],
  ['too many bytes are split between lines', 'ab\ncd\né', { bytes: 7 }, ['ab\ncd', 'é']],
  ['a long line is wrapped after a space', 'one two three', { bytesPerLine: 9 }, ['one two \nthree']],
  ['a line without spaces is wrapped between characters', '😀😀😀', { bytesPerLine: 9 }, ['😀😀\n😀']],
] as const) {
  test(what, () => assert.deepEqual(splitToFit(text, limits), parts));
}

test('property: every part is within the limits, and only line breaks are added', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', ' ', '\n', 'é', '接', '😀'), maxLength: 200, size: 'max' });
  const within = (min: number, max: number) => fc.integer({ min, max });
  const anyLimits = fc.record({ bytes: within(4, 60), lines: within(1, 5), bytesPerLine: within(4, 60) });
  const property = fc.property(texts, anyLimits, (text, limits) => {
    const parts = splitToFit(text, limits);
    for (const part of parts) {
      const lines = part.split('\n');
      assert.ok(Buffer.byteLength(part) <= limits.bytes && lines.length <= limits.lines);
      assert.ok(lines.every((line) => Buffer.byteLength(line) <= limits.bytesPerLine));
    }
    assert.equal(parts.join('').replaceAll('\n', ''), text.replaceAll('\n', ''));
  });
  fc.assert(property, FUZZ);
});

test('a prompt in parts is attached in order, and its pointer still leads to the whole', async (t) => {
  const { surroundings, write } = createSandbox(t);
  const scratch = path.dirname(write('me@work/file', ''));
  const prompt = 'Leave the public API alone.\n'.repeat(1200);

  const plan = await planInteractive(requireHarness('qwen'), { surroundings, scratch, prompt });
  writeLaunchFiles(plan);

  const message = plan.command.find((word) => word.startsWith('--prompt-interactive=')) ?? '';
  const attached = Array.from(message.matchAll(/(?<!\\)@(\S+)/g), ([, file]) => fs.readFileSync(file, 'utf8'));
  assert.equal(attached.length, 2);
  assert.equal(attached.join('\n'), prompt);
  const whole = promptFilesNamedIn(message).filter((file) => fs.existsSync(file));
  assert.deepEqual(
    whole.map((file) => fs.readFileSync(file, 'utf8')),
    [prompt],
  );
});
