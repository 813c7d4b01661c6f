import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeScratchFolder, writeLaunchFiles } from '../../tools/harnesses/launch.ts';
import { planInteractive } from '../../tools/harnesses/launch-plan.ts';
import { pasteableCommand } from '../../tools/harnesses/pasteable-command.ts';
import { createStage, forEachHarness } from './rig/stage.ts';
import { promptOnTerminal } from './rig/terminal.ts';

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test('the pasted command opens a session that is given the prompt', { skip: recipe.noTerminal }, async (t) => {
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

    const arrived = await promptOnTerminal(stage, subject, pasteableCommand(plan));

    assert.ok(arrived.includes('Leave the public API alone.'), arrived.slice(-1000));
  });
});
