import assert from 'node:assert/strict';
import { commandLine } from '../../../tools/lib/text/wording.ts';
import type { Subject } from './recipe.ts';
import type { Stage } from './stage.ts';
import { onTerminal, pasteOnce } from './terminal.ts';

/** Sends one more message in a session: headless, or on a terminal where the harness resumes only there. */
export async function sendInSession(stage: Stage, { harness, recipe }: Subject, resume: string, prompt: string) {
  const program = await harness.program();
  if (!program.resumesOnlyAtTerminal) {
    const outcome = await stage.run({ prompt, resume });
    return assert.deepEqual([outcome.ok, outcome.sessionId], [true, resume], JSON.stringify(outcome));
  }
  await assert.rejects(stage.run({ prompt, resume }), /only at the terminal/);
  const { surroundings, folder: scratch, cwd } = stage.sandbox;
  const { args } = await program.interactive(
    { surroundings, scratch, resume, model: recipe.model },
    recipe.readyScreen ? undefined : prompt,
  );
  const line = `cd ${cwd} && ${commandLine([harness.command, ...args])}`;
  const paste = pasteOnce(recipe, prompt);
  await onTerminal(stage, line, (screen, send) => {
    paste(screen, send);
    return stage.model.requests.at(-1)?.text.includes(prompt) === true;
  });
}
