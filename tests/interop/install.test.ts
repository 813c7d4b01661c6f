import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { SKILL_NAME } from '../../tools/install/scope.ts';
import { runProcess } from '../../tools/lib/process/run.ts';
import { commitFiles } from '../support/repository.ts';
import { trustHooks } from './harnesses/codex/trust-hooks.ts';
import type { Subject } from './rig/recipe.ts';
import { createStage, forEachHarness, RUN_LIMIT_MS, type Stage, type StageOptions } from './rig/stage.ts';

const RULE = 'Never change the public API.';

/** How a harness is made to compact a short session. The others do so only where the model reports a saving. */
const COMPACTION = {
  'claude-code': { command: '/compact' },
  codex: { extraArgs: ['-c', 'model_auto_compact_token_limit=50'] },
  'copilot-cli': { command: '/compact' },
};

async function installOn(t: TestContext, subject: Subject, flags: string[], options?: StageOptions) {
  const stage = await createStage(t, subject, options);
  const { status, stdout, stderr } = await stage.kit('handoff-kit', [...flags, '--json']);
  assert.equal(status, 0, stderr);
  const { copies, hooks } = JSON.parse(stdout);
  if (hooks.length > 0 && subject.harness.name === 'codex') trustHooks(stage.sandbox);
  const skill = fs.readFileSync(path.join(copies[0].folder, 'SKILL.md'), 'utf8');
  const commandWith = (words: string) => skill.split('\n').find((line) => line.includes(`/bin/${words}`)) as string;
  return { ...stage, commandWith };
}

async function converse(stage: Stage, prompt: string, resume?: string) {
  const outcome = await stage.run({ prompt, resume });
  assert.ok(outcome.ok && outcome.sessionId, JSON.stringify(outcome));
  return outcome.sessionId;
}

/** Not `stage.run`, which would make the command inert. */
async function sendCommand({ sandbox }: Stage, { harness, recipe }: Subject, resume: string, prompt: string) {
  const { surroundings, folder: scratch } = sandbox;
  const request = { surroundings, scratch, resume, prompt, model: recipe.model, access: 'default' } as const;
  const program = await harness.program();
  const { args, stdin } = await program.headless(request);
  const run = await runProcess([harness.command, ...args], { surroundings, input: stdin, timeoutMs: RUN_LIMIT_MS });
  assert.equal(run.exitCode, 0, run.stderr);
}

const resultsIn = (stage: Stage) =>
  stage.lastRequest().parts.flatMap(({ kind, text }) => (kind === 'result' ? text : []));

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test('the request to the model lists the skill', async (t) => {
    const stage = await installOn(t, subject, []);
    await converse(stage, 'Hello.');
    assert.ok(JSON.stringify(stage.lastRequest().body).includes(SKILL_NAME));
  });

  if (harness.name === 'claude-code' || harness.name === 'codex') {
    test('commands copied from the installed skill run', async (t) => {
      const stage = await installOn(t, subject, ['--guard'], { permissive: true });
      stage.sandbox.write('README.md', '# Shop with tax\n');
      const commands = ['handoff qa brief', 'handoff continue --to'].map(stage.commandWith);
      const toItself = commands.map((command) => command.replace('--to codex', `--to ${harness.name}`));
      stage.model.script(...toItself.map((command) => ({ calls: [recipe.calls.shell(command)] })));

      const session = await converse(stage, 'Review this, then hand it over.');

      const [brief, handover] = resultsIn(stage);
      assert.match(brief, /Shop with tax/);
      assert.match(handover, new RegExp(`cd \\S+ && .*${harness.command} `));
      assert.equal((await stage.kit('handoff', ['verify', session])).status, 0);
    });
  }

  if (harness.name === 'codex') {
    /** What the model reads back from each command of the skill, run inside the sandbox. */
    async function runSandboxed(
      t: TestContext,
      mode: string,
      pick: (commandWith: (words: string) => string) => string[],
    ) {
      const stage = await installOn(t, subject, []);
      commitFiles(stage.sandbox, { 'cart.js': 'export const total = () => 1.2;\n' });
      stage.sandbox.write('README.md', '# Shop with tax\n');
      stage.model.script(...pick(stage.commandWith).map((command) => ({ calls: [recipe.calls.shell(command)] })));
      await stage.run({ prompt: 'Review this, then hand it over.', extraArgs: ['-s', mode] });
      const outputs = resultsIn(stage).map((result) => JSON.parse(result.slice(result.indexOf('{'))).output);
      return { ...stage, outputs };
    }

    test('in the sandbox that may write, evidence and a handover work, and a review is sent outside', async (t) => {
      const { outputs } = await runSandboxed(t, 'workspace-write', (commandWith) =>
        ['handoff qa brief', 'handoff continue --to', 'handoff review start'].map(commandWith),
      );
      assert.match(outputs[0], /Shop with tax/);
      assert.match(outputs[1], /^ *cd \S+ && .*codex /m);
      assert.match(outputs[2], /outside.*\n *cd \S+ && .* start --reviewer codex/);
    });

    test('in the read-only sandbox, evidence works on commits, and the command to run outside does run there', async (t) => {
      const { outputs, sandbox } = await runSandboxed(t, 'read-only', (commandWith) => [
        commandWith('handoff qa brief').replace('--include-working-tree', '--base HEAD~1'),
        commandWith('handoff qa brief'),
        commandWith('handoff continue --to'),
      ]);
      assert.match(outputs[0], /total = /);
      for (const [index, expected] of [/Shop with tax/, /^ *cd \S+ && .*codex /m].entries()) {
        const [, outside = ''] = /outside.*\n *(cd .*)/.exec(outputs[index + 1]) ?? assert.fail(outputs[index + 1]);
        assert.match(
          (await runProcess(['sh', '-c', outside], { surroundings: sandbox.surroundings })).stdout,
          expected,
        );
      }
    });
  }

  if (!harness.hooks) return;

  test('the capture hook leaves a handoff that verifies', async (t) => {
    const stage = await installOn(t, subject, ['--hooks']);
    const session = await converse(stage, `Add tax. ${RULE}`);
    const verified = await stage.kit('handoff', ['verify', session]);
    assert.equal(verified.status, 0, verified.stderr);
    const { goal } = JSON.parse((await stage.kit('handoff', ['show', session, '--json'])).stdout);
    assert.equal(goal, `Add tax. ${RULE}`);
  });

  test("after a compaction the model gets the user's rules back", { skip: !COMPACTION[harness.name] }, async (t) => {
    const stage = await installOn(t, subject, ['--hooks']);
    const session = await converse(stage, `Add tax. ${RULE}`);
    const { command, extraArgs } = COMPACTION[harness.name];
    stage.model.script({ text: '<summary>Work on the cart has begun.</summary>' });
    if (command) await sendCommand(stage, subject, session, command);

    await stage.run({ prompt: 'Go on.', resume: session, extraArgs });

    const reminder = stage.lastRequest().parts.find(({ text }) => text.includes('before the compaction'));
    assert.ok(reminder?.text.includes(RULE));
  });

  test('the guard stops a forbidden command', async (t) => {
    const stage = await installOn(t, subject, ['--guard'], { permissive: true });
    stage.model.script({ calls: [recipe.calls.shell('touch handoff.config.json')] });
    await converse(stage, 'Change the settings.');
    assert.match(stage.lastRequest().text, /Handoff Kit: /);
    assert.ok(!fs.existsSync(path.join(stage.sandbox.cwd, 'handoff.config.json')));
  });

  test("with autoContinue, the reviewer's feedback reaches the model, and its fix the reviewer", async (t) => {
    const stage = await installOn(t, subject, ['--hooks'], { permissive: true });
    const { sandbox, model, kit } = stage;
    sandbox.write('README.md', '# Shop with tax\n');
    const fail = { verdict: 'fail', findings: [{ severity: 'major', expected: 'A rate file', actual: 'None' }] };
    const verdicts = `if [ -e rate ]; then echo '{"verdict":"pass","notes":"Fine."}'; else echo '${JSON.stringify(fail)}'; fi`;
    await kit('handoff', ['config', 'set', 'autoContinue', 'true']);
    await kit('handoff-review', ['start', '--no-run', '--reviewer-command', verdicts]);
    model.script({ text: 'Done.' }, { calls: [recipe.calls.shell('touch rate')] }, { text: 'Fixed.' });

    const session = await converse(stage, 'Add tax.');

    assert.match(stage.lastRequest().text, /A rate file/);
    if ((await harness.setup?.())?.hooks?.missesNextStop) {
      assert.match(stage.lastRequest().text, /handoff review revision/);
      await converse(stage, 'Add tax.', session);
    }
    const { status, rounds } = JSON.parse((await kit('handoff-review', ['status', '--json'])).stdout);
    assert.deepEqual([status, rounds.length], ['awaiting_documentation', 2]);
    const { prompts } = JSON.parse((await kit('handoff', ['show', session, '--json'])).stdout);
    assert.deepEqual(
      new Set(prompts.map(({ text }) => text)),
      new Set(['Add tax.']),
      "The feedback must not pass for the user's words.",
    );
  });
});
