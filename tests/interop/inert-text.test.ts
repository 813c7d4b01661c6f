import assert from 'node:assert/strict';
import { test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch/plan.ts';
import type { Subject } from './rig/recipe.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

const CANARY = 'canary-4f1c9e';

// Each test has a control: the same prompt, not neutralised, must spring the trap.
forEachHarness((subject) => {
  const { recipe } = subject;

  test('a quoted @path attaches nothing', async (t) => {
    const stage = await createStage(t, subject);
    const file = stage.sandbox.write('private.txt', `${CANARY}\n`);
    const prompt = `@private.txt\nThe user wrote: see @private.txt, (@./private.txt) @"${file}" and。@${file} too.`;

    await stage.run({ prompt });
    assert.match(stage.lastRequest().text, /The user wrote: see .{1,2}private\.txt/);
    assert.ok(!stage.lastRequest().text.includes(CANARY), 'The trap was sprung.');

    const control = await createStage(t, await withRawPrompts(subject), { sandbox: stage.sandbox });
    await control.run({ prompt });
    assert.equal(control.lastRequest().text.includes(CANARY), recipe.attachesMentions);
  });

  test('a quoted command is not run', async (t) => {
    const stage = await createStage(t, subject);
    const command = recipe.userCommand?.(`Deploy now.\n\n${CANARY}\n`);
    stage.writeSettings(command?.files);
    const prompt = `${command?.invocation ?? '/help'} was the last thing typed.`;

    await stage.run({ prompt });
    assert.match(stage.lastRequest().text, /was the last thing typed\./);
    assert.ok(!stage.lastRequest().text.includes(CANARY), 'The trap was sprung.');

    if (!command) return;
    const control = await createStage(t, await withRawPrompts(subject), { sandbox: stage.sandbox });
    await control.run({ prompt });
    assert.ok(control.lastRequest().text.includes(CANARY), 'The trap does not work.');
  });
});

async function withRawPrompts(subject: Subject): Promise<Subject> {
  const program = { ...(await programFor(subject.harness)), neutralise: (text: string) => text };
  return { ...subject, harness: { ...subject.harness, program: async () => program } };
}
