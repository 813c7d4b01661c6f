import assert from 'node:assert/strict';
import { test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch/plan.ts';
import { NATIVE_MESSAGES } from '../support/native-session.ts';
import { sendInSession } from './rig/resume.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

const IN_ORDER =
  /public API alone.*tests first.*make check.*2 red.*price\.js.*is fixed.*tmp is full.*in tax\.js.*What is left\?/s;

forEachHarness((subject) => {
  test('a written session is resumed as its own history', async (t) => {
    const { writeSession } = await programFor(subject.harness);
    if (!writeSession) return t.skip('It has no native sessions.');
    const stage = await createStage(t, subject);
    const { cwd, surroundings } = stage.sandbox;
    const session = { cwd, title: 'Continuation: rounding', model: subject.recipe.model, messages: NATIVE_MESSAGES };
    const { sessionId } = await writeSession(session, surroundings);

    await sendInSession(stage, subject, sessionId, 'What is left?');

    const { text, parts } = stage.lastRequest();
    assert.match(text, IN_ORDER);
    assert.ok(parts.some((part) => part.kind === 'assistant' && part.text.includes('The helper is in tax.js.')));
    const idsOf = (kind: string) => parts.filter((part) => part.kind === kind).map(({ callId }) => callId);
    assert.deepEqual(idsOf('result'), idsOf('call'));
  });
});
