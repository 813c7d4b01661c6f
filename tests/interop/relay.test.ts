import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { type TestContext, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { markedProcesses } from '../../tools/lib/process/marked.ts';
import { commandLine } from '../../tools/lib/text/wording.ts';
import { executable } from '../support/sandbox.ts';
import { createStage, forEachHarness, subjects } from './rig/stage.ts';
import { onTerminal } from './rig/terminal.ts';

const TASK = 'Make the tax test pass. Never touch the public API of @shop/tax.';
const TEST = "require('node:test')('tax', () => require('node:assert').equal(require('./tax.js')(100), 19));\n";
const USAGE_LIMIT = { status: 429, text: 'You have reached your specified API usage limits.' };
const taxAt = (rate: number) => `module.exports = (sum) => (sum * ${rate}) / 100;\n`;

const [claude, codex] = ['claude-code', 'codex'].map((wanted) => subjects.find(({ name }) => name === wanted));
const skip = !(claude && codex) && 'It takes both Claude Code and Codex.';

async function createStages(t: TestContext, permissive = true) {
  const first = await createStage(t, claude, { permissive });
  const { sandbox } = first;
  const second = await createStage(t, codex, { permissive, sandbox });
  sandbox.write('tax.test.js', TEST);
  const agents = [claude, codex].map(({ name, recipe }) => `${name}:${recipe.model}`);
  const words = (order: string[], ...flags: string[]) => [
    'relay',
    '--agents',
    order.join(),
    '--prompt',
    TASK,
    ...flags,
  ];
  return { first, second, sandbox, agents, words, tax: path.join(sandbox.cwd, 'tax.js') };
}

const legsOf = ({ legs }) => legs.map(({ harness, reason, outcome }) => `${harness} ${reason} ${outcome}`);

test('Claude Code meets its limit, and Codex says "done" too early, is sent back, and finishes', {
  skip,
}, async (t) => {
  const { first, second, agents, words, tax } = await createStages(t);
  const { shell, write } = codex.recipe.calls;
  first.model.script({ calls: [claude.recipe.calls.write(tax, taxAt(7))] }, USAGE_LIMIT);
  second.model.script(
    { calls: [shell('node --test')] },
    { text: 'Done.' },
    { calls: [write(tax, taxAt(19))] },
    { calls: [shell('node --test')] },
    { text: 'The rate is 19% now, and the test passes.' },
  );

  const run = await first.kit('handoff', words(agents, '--headless', '--until-gate', '--json'));

  assert.equal(run.status, 0, run.stderr + run.stdout);
  const relay = JSON.parse(run.stdout);
  assert.deepEqual(legsOf(relay), ['claude-code start quota', 'codex limit finished', 'codex gate finished']);
  assert.deepEqual(relay.changes.files, [{ path: 'tax.js', status: 'added' }]);
  assert.deepEqual(
    relay.checks.map(({ check, result }) => [check, result]),
    [['node --test', 'passed']],
  );
  assert.equal(fs.readFileSync(tax, 'utf8'), taxAt(19));
  const [takingOver, , sentBack] = second.model.requests;
  for (const fact of [TASK, 'A usage limit stopped the agent', 'tax.js'])
    assert.ok(takingOver.text.includes(fact), fact);
  assert.match(sentBack.parts.at(-1).text, /> - The last observed run of `node --test` failed/);
  const payload = JSON.parse((await first.kit('handoff', ['show', relay.handoff, '--json'])).stdout);
  assert.deepEqual([payload.currentTask, payload.prompts], [TASK, []]);
  t.diagnostic(`\n${run.stderr}\n${(await first.kit('handoff', ['relay', '--status'])).stdout}`);
});

test('a passing 429 is retried, and a full context goes on in a fresh session', { skip }, async (t) => {
  const { first, second, agents, words, tax } = await createStages(t);
  const isRetry = ({ text }) => text.includes('leg=1 try=2');
  const isFresh = ({ text }) => text.includes('leg=2 try=1');
  first.model.script({ calls: [claude.recipe.calls.write(tax, taxAt(19))] }, (request) => {
    if (isFresh(request)) return { text: 'Done.' };
    const tooLong = { status: 400, text: 'prompt is too long: 210000 tokens > 200000 maximum' };
    return isRetry(request) ? tooLong : { status: 429, text: 'Too many requests per minute.' };
  });

  const run = await first.kit('handoff', words(agents, '--headless', '--json'));

  assert.equal(run.status, 0, run.stderr + run.stdout);
  const relay = JSON.parse(run.stdout);
  assert.deepEqual(legsOf(relay), ['claude-code start context', 'claude-code context finished']);
  assert.deepEqual([relay.legs[0].retries, second.model.requests], [1, []]);
});

test('neither agent gets a right that its own settings withhold', { skip }, async (t) => {
  const { first, second, sandbox, agents, words, tax } = await createStages(t, false);
  const config = path.join(sandbox.home, '.codex/config.toml');
  sandbox.write(config, `sandbox_mode = "read-only"\n${fs.readFileSync(config, 'utf8')}`);
  first.model.script({ calls: [claude.recipe.calls.write(tax, taxAt(19))] }, { text: 'Done.' });
  second.model.script({ calls: [codex.recipe.calls.write(tax, taxAt(19))] }, { text: 'Done.' });

  for (const agent of agents) {
    const run = await first.kit('handoff', words([agent], '--headless', '--json'));
    assert.deepEqual(
      [run.status, JSON.parse(run.stdout).reason, fs.existsSync(tax)],
      [6, 'refused', false],
      run.stdout,
    );
  }
});

test('after kill -9 nothing of Codex lives on, and its work is carried on', { skip }, async (t) => {
  const { second, sandbox, agents, words, tax } = await createStages(t);
  const { shell, write } = codex.recipe.calls;
  second.model.script({ calls: [write(tax, taxAt(19))] }, { calls: [shell('touch begun; sleep 600')] });
  const { child, ended } = sandbox.start('handoff', words(agents.slice(1), '--headless'));
  while (child.exitCode === null && !fs.existsSync(path.join(sandbox.cwd, 'begun'))) await sleep(50);
  child.kill('SIGKILL');
  await ended;
  second.model.script(({ text }) => (text.includes('leg=2') ? { text: 'Done.' } : { calls: [shell('sleep 600')] }));

  const run = await second.kit('handoff', ['relay', '--resume', '--json']);

  assert.equal(run.status, 0, run.stderr + run.stdout);
  const relay = JSON.parse(run.stdout);
  assert.deepEqual(markedProcesses('HANDOFF_RELAY', relay.id), []);
  assert.deepEqual(legsOf(relay), ['codex start interrupted', 'codex resume finished']);
  assert.ok(second.lastRequest().text.includes(`[handoff-continue from=${relay.legs[0].handoff} `));
});

test('at a terminal, Claude Code is closed at its limit, and Enter opens Codex', { skip }, async (t) => {
  const { first, second, sandbox, agents, words, tax } = await createStages(t);
  first.model.script({ calls: [claude.recipe.calls.write(tax, taxAt(7))] }, USAGE_LIMIT);
  const fileIn = (text: string) => /\/[^\s"]+\/prompt\.md/.exec(text)?.[0] ?? 'no file was named';
  const line = `cd ${sandbox.cwd} && ${commandLine(['node', executable('handoff'), ...words(agents)])}`;
  const cues = [
    [/usage\s*limits/, '/exit'],
    [/Enter goes on/, ''],
  ] as const;
  let next = 0;

  await onTerminal(first, line, (screen, send) => {
    if (cues[next]?.[0].test(screen)) send(cues[next++][1]);
    return second.model.requests.length > 0;
  });

  assert.ok(first.model.requests[0].text.includes('Make the tax test pass.'));
  const prompt = fs.readFileSync(fileIn(second.lastRequest().parts.at(-1).text), 'utf8');
  assert.equal(prompt.split(TASK).length - 1, 1, prompt);
});

test("Codex's own usage limit gives its reset, and Claude Code takes over", { skip }, async (t) => {
  const { first, second, agents, words, tax } = await createStages(t);
  const reset = (Math.ceil(Date.now() / 60_000) + 3 * 24 * 60) * 60_000;
  const limit = { status: 429, error: { type: 'usage_limit_reached', plan_type: 'plus', resets_at: reset / 1000 } };
  second.model.script({ calls: [codex.recipe.calls.write(tax, taxAt(19))] }, limit);

  const run = await first.kit('handoff', words([...agents].reverse(), '--headless', '--json'));

  const relay = JSON.parse(run.stdout);
  assert.deepEqual(legsOf(relay), ['codex start quota', 'claude-code limit finished']);
  assert.equal(Date.parse(relay.legs[0].resetsAt), reset);
  assert.ok(first.lastRequest().text.includes('Never touch the public API'));
});

forEachHarness((subject) => {
  const { harness, recipe } = subject;

  test("the gate's reasons reach it, and its handoff has only the task as the user's words", {
    skip: recipe.noResume,
  }, async (t) => {
    const stage = await createStage(t, subject);
    const task = 'Add the tax helper. Never touch the public API.';
    const agent = [harness.name, recipe.model ?? []].flat().join(':');
    stage.model.script({ text: 'Done.' });

    const words = ['relay', '--agents', agent, '--prompt', task, '--headless', '--until-gate', '--json'];
    const run = await stage.kit('handoff', words);

    const relay = JSON.parse(run.stdout);
    assert.deepEqual([relay.reason, relay.legs?.length], ['no_progress', 2], run.stdout);
    assert.ok(stage.lastRequest().text.includes('> - No check passed.'));
    const { prompts, inherited } = JSON.parse((await stage.kit('handoff', ['show', relay.handoff, '--json'])).stdout);
    assert.deepEqual(
      [...inherited, ...prompts].map(({ text }) => text),
      [task],
    );
  });
});
