import assert from 'node:assert/strict';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch/plan.ts';
import { commandLine } from '../../tools/lib/text/wording.ts';
import { executable } from '../support/sandbox.ts';
import { readStoredSessions } from '../support/stored-sessions.ts';
import { STOCK_ANSWER } from './rig/mock-model.ts';
import type { Subject } from './rig/recipe.ts';
import { sendInSession } from './rig/resume.ts';
import { createStage, forEachHarness, subjects } from './rig/stage.ts';
import { onTerminal, promptOnTerminal } from './rig/terminal.ts';

const RULE = 'Add the tax helper. Leave the public API alone.';
const LAST_WORDS = 'The helper is in. Its rate is from @private.txt and needs a check.';
const CANARY = 'canary-8d02b7';

/** Each harness takes over from the one before it, so that all are tried as source and as target. */
forEachHarness((target) => {
  const { harness, recipe } = target;
  const before = subjects.at(subjects.indexOf(target) - 1) ?? target;
  // An earlier release of a harness cannot open the store of a later one.
  const source = target === subjects[0] && before.harness === harness ? target : before;
  const command = ['continue', '--to', harness.name, ...(recipe.model ? ['--model', recipe.model] : [])];
  const from = `from ${source.harness.name}`;

  test(`a continuation ${from} arrives headless, and can be handed on in turn`, async (t) => {
    const stage = await afterWorkIn(t, source, target);

    const run = await stage.kit('handoff', [...command, '--headless', '--note', 'Mind the rounding.']);

    assert.equal(run.status, 0, run.stderr);
    const { text } = stage.lastRequest();
    for (const fact of [RULE, 'The helper is in.', 'tax.js', 'Mind the rounding.'])
      assert.ok(text.includes(fact), fact);
    assert.ok(!text.includes(CANARY), 'The quoted @path was attached.');

    const onward = await stage.kit('handoff', ['continue']);
    assert.ok(onward.stdout.includes(STOCK_ANSWER), 'The new session is not the latest.');
    assert.equal(onward.stdout.split(RULE).length - 1, 1, onward.stdout);
  });

  test(`a continuation ${from} arrives on a terminal`, { skip: recipe.noTerminal }, async (t) => {
    const stage = await afterWorkIn(t, source, target);
    const longNote = `${'Take care here. '.repeat(200)}Mind the rounding.`;
    const args = [...command, '--note', longNote];
    const line = `cd ${stage.sandbox.cwd} && ${commandLine(['node', executable('handoff'), ...args])}`;
    const { takesNoFirstMessage } = await programFor(harness);
    const byHand = takesNoFirstMessage && JSON.parse((await stage.kit('handoff', [...args, '--json'])).stdout);

    const arrived = await promptOnTerminal(stage, target, byHand?.command ?? line, byHand?.message);

    for (const fact of [RULE, 'Mind the rounding.']) assert.ok(arrived.includes(fact), arrived.slice(-1000));
    assert.ok(!arrived.includes(CANARY), 'The quoted @path was attached.');
  });

  test(`a native session ${from} is resumed as history`, async (t) => {
    const program = await programFor(harness);
    if (!program.writeSession) return t.skip('It has no native sessions.');
    const stage = await afterWorkIn(t, source, target);

    const run = await stage.kit('handoff', [...command, '--native', '--no-launch', '--json']);

    assert.equal(run.status, 0, run.stderr);
    assert.deepEqual(stage.model.requests, []);
    const { sessionId, command: resumeCommand } = JSON.parse(run.stdout);
    await sendInSession(stage, target, sessionId, 'What is left?');
    const { parts, text } = stage.lastRequest();
    assert.ok(parts.some((part) => part.kind === 'user' && part.text.includes(RULE)));
    assert.ok(parts.some((part) => part.kind === 'assistant' && part.text.includes('The helper is in.')));
    assert.ok(!text.includes('A private thought.') && !text.includes(CANARY));

    if (recipe.noTerminal) return;
    // A full-screen program moves the cursor instead of printing spaces.
    const lastWords = program.resumesOnlyAtTerminal ? /The\s*helper\s*is\s*in/ : /Nothing\s*more\s*to\s*do/;
    await onTerminal(stage, resumeCommand, (screen) => lastWords.test(screen));
  });
});

/** A stage for `target`, in a project where `source` has really been at work. */
async function afterWorkIn(t: TestContext, source: Subject, target: Subject) {
  const earlier = await createStage(t, source, { permissive: true });
  const { sandbox } = earlier;
  sandbox.write('private.txt', `${CANARY}\n`);
  sandbox.git(['add', '.']);
  sandbox.git(['commit', '--quiet', '--message', 'Add the rates']);
  const write = source.recipe.calls.write(path.join(sandbox.cwd, 'tax.js'), '// See @private.txt\n');
  earlier.model.script({ reasoning: 'A private thought.', calls: [write] }, { text: LAST_WORDS });

  const outcome = await earlier.run({ prompt: RULE });

  assert.ok(outcome.ok, JSON.stringify(outcome));
  assert.equal((await readStoredSessions(source.harness.name, sandbox.surroundings)).length, 1);
  return createStage(t, target, { sandbox });
}
