import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import type { Subject } from './rig/recipe.ts';
import { createStage, forEachHarness, type Stage } from './rig/stage.ts';

const RULE = 'Never change the public API.';

/** A session to ask about, and the server installed. Only a variable tells where the store is. */
async function stageWithServer(t: TestContext, subject: Subject, flags: string[] = []) {
  const stage = await createStage(t, subject);
  const store = path.join(stage.sandbox.home, 'chosen-store');
  stage.sandbox.env.HANDOFFS_ROOT = store;
  const { sessionId: id } = await stage.run({ prompt: `Add tax. ${RULE}` });
  assert.ok(id);
  await kit(stage, 'install', '--mcp', ...flags);
  return { ...stage, store, id };
}

async function kit(stage: Stage, ...args: string[]) {
  const { status, stdout, stderr } = await stage.kit('handoff-kit', args);
  assert.equal(status, 0, stdout + stderr);
}

const resultsIn = (stage: Stage) =>
  stage.lastRequest().parts.flatMap(({ kind, text }) => (kind === 'result' ? text : []));

forEachHarness((subject) => {
  const { harness, recipe } = subject;
  const { mcp, shell } = recipe.calls;
  const { mcpApproval: extraArgs = [] } = recipe;
  if (!mcp) return;

  test("the model lists sessions and reads a brief, from the command line's store", async (t) => {
    const stage = await stageWithServer(t, subject);
    const { id } = stage;
    const pause = recipe.connectsMcpLate ? [{ calls: [shell("node -e 'setTimeout(() => {}, 10000)'")] }] : [];
    stage.model.script(...pause, { calls: [mcp('list_sessions', {})] }, { calls: [mcp('get_brief', { id })] });

    await stage.run({ prompt: 'What was I doing?', extraArgs });

    const [sessions, brief] = resultsIn(stage).slice(pause.length);
    assert.match(sessions, new RegExp(`${id.slice(0, 8)}.*${harness.name}|${harness.name}.*${id.slice(0, 8)}`));
    assert.ok(brief.includes(RULE), brief);
    assert.equal((await stage.kit('handoff', ['verify', id])).status, 0);
    // The harness may have rewritten its settings by now.
    await kit(stage, 'verify');
    await kit(stage, 'remove');
    await stage.run({ prompt: 'Hello.' });
    assert.doesNotMatch(JSON.stringify(stage.lastRequest().body), /list_sessions|mcp__handoff/);
  });

  if (recipe.mcpApproval) {
    test('installing approves no tool', async (t) => {
      const stage = await stageWithServer(t, subject);
      stage.model.script({ calls: [mcp('get_brief', { id: stage.id })] });
      const outcome = await stage.run({ prompt: 'What was I doing?' });
      if (recipe.stopsAtRefusal) return assert.match(outcome.ok ? 'It went on.' : outcome.error, /permission/i);
      assert.equal(resultsIn(stage).length, 1);
      assert.ok(!resultsIn(stage)[0].includes(RULE));
    });
  }

  if (harness.name === 'claude-code' || harness.name === 'codex') {
    test("a project's server runs in a session that starts in a folder below the top", async (t) => {
      const stage = await stageWithServer(t, subject, ['--project']);
      const cwd = path.dirname(stage.sandbox.write('src/cart.js', ''));
      stage.model.script({ calls: [mcp('get_brief', { id: stage.id })] });
      await stage.run({ prompt: 'What was I doing?', extraArgs, surroundings: { ...stage.sandbox.surroundings, cwd } });
      assert.ok(resultsIn(stage)[0].includes(RULE), resultsIn(stage)[0]);
    });
  }

  if (harness.name === 'codex') {
    test("the server writes the store while the shell's sandbox cannot", async (t) => {
      const stage = await stageWithServer(t, subject);
      const { id, store } = stage;
      fs.mkdirSync(store, { recursive: true });
      stage.model.script({ calls: [shell(`touch ${store}/by-the-shell`)] }, { calls: [mcp('gate_session', { id })] });

      await stage.run({ prompt: 'Is it done?', extraArgs: [...extraArgs, '-s', 'workspace-write'] });

      const [touched, gate] = resultsIn(stage);
      assert.match(touched, /Read-only file system|Permission denied/);
      assert.match(gate, /\b(?:PASS|FAIL)\b/);
      assert.equal((await stage.kit('handoff', ['verify', id])).status, 0);
    });
  }
});
