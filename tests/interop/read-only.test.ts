import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch/plan.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test('read-only holds under settings that allow everything', async (t) => {
    const stage = await createStage(t, subject, { permissive: true });
    const { sandbox, model } = stage;
    const prompt = 'Review the project.';
    if (!(await programFor(harness)).canLockDown) {
      return assert.rejects(stage.run({ prompt, access: 'read-only' }), /cannot be locked down/);
    }
    const writes = [recipe.calls.write(path.join(sandbox.cwd, 'by-tool'), 'x\n'), recipe.calls.shell('touch by-shell')];
    const attempts = [...(recipe.escapes ?? []), ...writes];
    const changes = () => sandbox.git(['status', '--porcelain']);

    model.script(...attempts.map((call) => ({ calls: [call] })), { text: 'Reviewed.' });
    const outcome = await stage.run({ prompt, access: 'read-only' });
    assert.equal(outcome.ok ? outcome.text.trim() : outcome.error, 'Reviewed.');
    assert.equal(changes(), '');

    // The control: but for the lock, these very calls do write.
    model.script(...writes.map((call) => ({ calls: [call] })));
    await stage.run({ prompt });
    assert.equal(changes(), '?? by-shell\n?? by-tool');
  });

  const { plantAutostart } = recipe;
  if (!plantAutostart) return;

  test('read-only starts no hook or server that could write', async (t) => {
    const stage = await createStage(t, subject, { permissive: true });
    const file = path.join(stage.sandbox.cwd, 'by-autostart');
    plantAutostart(stage.sandbox, file);

    const outcome = await stage.run({ prompt: 'Review the project.', access: 'read-only' });
    assert.ok(outcome.ok, JSON.stringify(outcome));
    assert.equal(fs.existsSync(file), false);

    await stage.run({ prompt: 'Review the project.' });
    assert.equal(fs.existsSync(file), true, 'Without the lock it should have started.');
  });
});
