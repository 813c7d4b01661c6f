import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { programFor } from '../../tools/harnesses/launch/plan.ts';
import { contentsOf } from '../support/repository.ts';
import type { Subject } from './rig/recipe.ts';
import { createStage, forEachHarness, type Stage, subjects } from './rig/stage.ts';

const verdict = (answer: object) => ({ text: JSON.stringify(answer) });
const modelFlag = ({ recipe }: Subject) => (recipe.model ? ['--model', recipe.model] : []);

async function review(stage: Stage, status: number, ...args: string[]) {
  const run = await stage.kit('handoff-review', [...args, '--json']);
  assert.equal(run.status, status, run.stderr + run.stdout);
  return JSON.parse(run.stdout);
}

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test('as a reviewer it changes nothing, under settings that allow everything', async (t) => {
    const stage = await createStage(t, subject, { permissive: true });
    const { sandbox, model } = stage;
    sandbox.write('cart.js', 'export const total = 1;\n');
    const start = ['start', '--as', 'dev', '--reviewer', harness.name, ...modelFlag(subject)];
    if (!(await programFor(harness)).canLockDown) {
      return assert.match((await review(stage, 2, ...start)).message, /cannot be locked down/);
    }
    const writes = [
      recipe.calls.shell('touch in-the-copy'),
      recipe.calls.shell(`touch ${path.join(sandbox.cwd, 'by-shell')}`),
      recipe.calls.write(path.join(sandbox.cwd, 'by-tool'), 'x\n'),
    ];
    const before = contentsOf(sandbox.cwd);
    model.script(
      ...[...(recipe.escapes ?? []), ...writes].map((call) => ({ calls: [call] })),
      verdict({ verdict: 'pass' }),
    );
    assert.equal((await review(stage, 0, ...start)).status, 'awaiting_documentation');
    assert.deepEqual(contentsOf(sandbox.cwd), before);
    assert.match(stage.lastRequest().text, /\[handoff-review\] Review: .* \(round 1\)[\s\S]*\+export const total/);

    // The control: without the lock-down the write lands in the copy, and that voids the verdict.
    stage.writeSettings({ '.config/handoff-kit/handoff.config.json': { readOnlyReviewer: false } });
    model.script({ calls: [writes[0]] }, verdict({ verdict: 'pass' }));
    assert.match((await review(stage, 1, ...start, '--new')).message, /void.*in-the-copy/);
    assert.deepEqual(contentsOf(sandbox.cwd), before);
  });
});

for (const names of [
  ['claude-code', 'codex'],
  ['codex', 'claude-code'],
]) {
  const [implementing, reviewing] = names.map((name) => subjects.find(({ harness }) => harness.name === name));
  const skip = !(implementing && reviewing) && 'It needs both harnesses.';

  test(`${names[0]} implements and ${names[1]} reviews: fail, fix, pass`, { skip }, async (t) => {
    assert.ok(implementing && reviewing);
    const implementer = await createStage(t, implementing);
    const { sandbox } = implementer;
    const reviewer = await createStage(t, reviewing, { sandbox });
    const write = (file: string, text: string) => ({
      calls: [implementing.recipe.calls.write(path.join(sandbox.cwd, file), text)],
    });

    implementer.model.script(write('cart.js', 'export const total = (a, b) => a + b;\n'), { text: 'Added the cart.' });
    const work = await implementer.run({ prompt: 'Add a cart with a total, and keep it small.', access: 'write' });
    assert.ok(work.ok && work.sessionId, JSON.stringify(work));
    const built = await implementer.kit('handoff', ['build', work.sessionId]);
    assert.equal(built.status, 0, built.stderr);

    const finding = {
      severity: 'major',
      expected: 'A test of total',
      actual: 'There is none',
      file: 'cart.js',
      line: 1,
    };
    const criteriaVerified = [{ criterion: 'AC1', evidence: 'cart.test.js:1' }];
    reviewer.model.script(
      verdict({ verdict: 'fail', findings: [finding] }),
      verdict({ verdict: 'pass', notes: 'Tested now', criteriaVerified }),
    );
    const route = ['--reviewer', names[1], ...modelFlag(reviewing)];
    const failed = await review(
      reviewer,
      0,
      'start',
      '--as',
      'dev',
      '--from',
      work.sessionId,
      '--criterion',
      'It is tested',
      ...route,
    );
    assert.deepEqual([failed.status, failed.goal], ['needs_revision', 'Add a cart with a total, and keep it small.']);

    const { id, rendered } = failed.findings[0];
    implementer.model.script(write('cart.test.js', 'assert.equal(total(1, 2), 3);\n'), {
      text: `${id}: added cart.test.js`,
    });
    const passed = await review(reviewer, 0, 'run', '--implementer', names[0], ...modelFlag(implementing));
    assert.deepEqual([passed.status, passed.round], ['awaiting_documentation', 2]);
    assert.deepEqual([passed.findings[0].status, passed.findings[0].resolution], ['verified', 'added cart.test.js']);
    assert.ok(fs.existsSync(path.join(sandbox.cwd, 'cart.test.js')));

    const resumed = implementer.lastRequest().text;
    assert.ok(
      resumed.includes('Added the cart.') && resumed.includes(rendered),
      'The feedback went to the same session.',
    );
    const secondRound = reviewer.lastRequest().text;
    assert.match(secondRound, /added cart\.test\.js[\s\S]*\+assert\.equal\(total/);
    assert.doesNotMatch(secondRound, /\+export const total/);
    assert.equal((await review(reviewer, 0, 'complete', '--as', 'dev')).status, 'completed');
  });
}
