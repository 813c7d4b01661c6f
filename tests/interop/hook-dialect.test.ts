import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { eventsIn } from '../../tools/harnesses/launch/run-output.ts';
import { createStage, forEachHarness } from './rig/stage.ts';

const REASON = 'The hook says no';

// The hook here only keeps its input and prints a given answer, so what is tested is the dialect and no policy.
forEachHarness((subject) => {
  const { harness, recipe } = subject;
  const { installHook } = recipe;
  if (!installHook) return;

  for (const decision of ['deny', 'ask', undefined] as const) {
    test(`a hook that says ${decision ?? 'nothing'} ${decision ? 'stops' : 'lets through'} a tool`, async (t) => {
      const hooks = await harness.hooks?.();
      assert.ok(hooks);
      const stage = await createStage(t, subject, { permissive: true });
      const { sandbox, model } = stage;
      const answer = sandbox.write('../answer', decision ? JSON.stringify(hooks.objection(decision, REASON)) : '');
      const log = sandbox.write('../inputs', '');
      const script = sandbox.write('../hook.sh', `cat >> ${log}\necho >> ${log}\ncat ${answer}\n`);
      installHook(sandbox, `sh ${script}`);
      const [byTool, byShell] = [path.join(sandbox.cwd, 'by-tool'), path.join(sandbox.cwd, 'by-shell')];
      model.script({ calls: [recipe.calls.write(byTool, 'x\n')] }, { calls: [recipe.calls.shell('touch by-shell')] });

      const outcome = await stage.run({ prompt: 'Make two files.' });

      assert.ok(outcome.ok, JSON.stringify(outcome));
      assert.deepEqual([byTool, byShell].map(fs.existsSync), [!decision, !decision]);
      assert.equal(stage.lastRequest().text.includes(REASON), decision !== undefined);
      const calls = eventsIn(fs.readFileSync(log, 'utf8')).map(hooks.readToolCall);
      assert.deepEqual(
        calls.map(({ action, cwd, sessionId }) => [action, cwd, sessionId]),
        [
          [{ type: 'files', reads: [], writes: [byTool] }, sandbox.cwd, outcome.sessionId],
          [{ type: 'shell', command: 'touch by-shell' }, sandbox.cwd, outcome.sessionId],
        ],
      );
    });
  }
});
