import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { makeScratchFolder, writeLaunchFiles } from '../../tools/harnesses/launch.ts';
import { planInteractive, programFor } from '../../tools/harnesses/launch-plan.ts';
import { pasteableCommand } from '../../tools/harnesses/pasteable-command.ts';
import { createStage, forEachHarness } from './rig/stage.ts';
import { onTerminal } from './rig/terminal.ts';

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test('the pasted command opens a session that is given the prompt', { skip: recipe.noTerminal }, async (t) => {
    const program = await programFor(harness);
    if (!program.interactive) return t.skip('It has no terminal session.');
    const stage = await createStage(t, subject);
    const { surroundings } = stage.sandbox;
    const scratch = makeScratchFolder(surroundings);
    const prompt = `${'A line of a prompt that is as long as any.\n'.repeat(800)}Leave the public API alone.`;
    const plan = await planInteractive(harness, {
      surroundings,
      scratch,
      prompt,
      model: recipe.model,
      title: "It's on",
    });
    writeLaunchFiles(plan);

    const { read } = recipe.calls;
    const fileIn = (text: string) => /\/[^\s"]+\/prompt\.md/.exec(text)?.[0] ?? 'no file was named';
    if (read) stage.model.script(({ text }) => ({ calls: [read(fileIn(text))] }));

    await onTerminal(stage, pasteableCommand(plan), () => stage.model.requests.length > (read ? 1 : 0));

    const { text } = stage.lastRequest();
    const arrived = read || program.mention ? text : fs.readFileSync(fileIn(text), 'utf8');
    assert.ok(arrived.includes('Leave the public API alone.'), text.slice(-1000));
  });
});
