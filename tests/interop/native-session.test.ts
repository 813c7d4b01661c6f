import assert from 'node:assert/strict';
import { test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch-plan.ts';
import type { NativeMessage } from '../../tools/harnesses/program.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

const MESSAGES: NativeMessage[] = [
  { role: 'user', text: 'Fix the rounding, and leave the public API alone.' },
  {
    role: 'assistant',
    steps: [
      { type: 'text', text: 'Running the tests first.' },
      {
        type: 'tool',
        callId: 'c1',
        name: 'foreign_shell',
        input: { run: 'make check' },
        output: '2 red',
        failed: true,
      },
      { type: 'tool', callId: 'c2', name: 'foreign_edit', input: { file: 'price.js' }, output: '', failed: false },
      { type: 'text', text: 'The rounding is fixed.' },
    ],
  },
  { role: 'user', text: '/tmp is full, so add the tax helper elsewhere.' },
  { role: 'assistant', steps: [{ type: 'text', text: 'The helper is in tax.js.' }] },
];

const IN_ORDER =
  /public API alone.*tests first.*make check.*2 red.*price\.js.*is fixed.*tmp is full.*in tax\.js.*What is left\?/s;

forEachHarness((subject) => {
  test('a written session is resumed as its own history', async (t) => {
    const { writeSession } = await programFor(subject.harness);
    if (!writeSession) return t.skip('It has no native sessions.');
    const stage = await createStage(t, subject);
    const { cwd, surroundings } = stage.sandbox;
    const session = { cwd, title: 'Continuation: rounding', model: subject.recipe.model, messages: MESSAGES };
    const { sessionId } = writeSession(session, surroundings);

    const outcome = await stage.run({ prompt: 'What is left?', resume: sessionId });

    assert.deepEqual([outcome.ok, outcome.sessionId], [true, sessionId], JSON.stringify(outcome));
    const { text, parts } = stage.lastRequest();
    assert.match(text, IN_ORDER);
    assert.ok(parts.some((part) => part.kind === 'assistant' && part.text.includes('The helper is in tax.js.')));
    const idsOf = (kind: string) => parts.filter((part) => part.kind === kind).map(({ callId }) => callId);
    assert.deepEqual(idsOf('result'), idsOf('call'));
  });
});
