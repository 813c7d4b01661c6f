// What holds for the verbs of every table.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CAPABILITIES } from '../tools/capabilities/verbs.ts';
import { HANDOFF } from '../tools/handoff/verbs.ts';
import { INSTALL } from '../tools/install/verbs.ts';
import { memoryIo } from '../tools/lib/cli/memory-io.ts';
import { type Program, runCommandLine } from '../tools/lib/cli/program.ts';
import { PANEL } from '../tools/panel/verbs.ts';
import { QA } from '../tools/qa/verbs.ts';
import { REVIEW } from '../tools/review/verbs.ts';
import { RUNTIME } from '../tools/runtime/verbs.ts';
import { createDesk, FINDING } from './review/desk.ts';
import { claudeLog } from './support/claude-log.ts';
import { contentsOf } from './support/repository.ts';
import { createSandbox, executable, fixture, type Sandbox } from './support/sandbox.ts';

const PROGRAMS = [HANDOFF, REVIEW, QA, RUNTIME, CAPABILITIES, PANEL, INSTALL];

/** Runs a command line in this process, whose own folder and environment are not the sandbox's. */
async function inProcess({ surroundings }: Sandbox, program: Program, words: string[], input = '') {
  const io = memoryIo(input);
  const exitCode = await runCommandLine(program, words, { surroundings, io });
  return { exitCode, ...io.written() };
}

async function succeeding(sandbox: Sandbox, program: Program, words: string[], input?: string) {
  const run = await inProcess(sandbox, program, words, input);
  assert.equal(run.exitCode, 0, `${words.join(' ')}: ${run.stderr}`);
  return run;
}

test('two homes are served at once, each with its own files, input and output', async (t) => {
  const work = async (name: string) => {
    const { sandbox } = createDesk(t);
    const run = (program: Program, words: string[], input?: string) => succeeding(sandbox, program, words, input);
    sandbox.write('findings.json', JSON.stringify([{ ...FINDING, expected: `A discount for ${name}` }]));
    sandbox.write('items.txt', `item of ${name}\n`);
    sandbox.provide('cat', 'echo');
    const registry = { capabilities: [{ id: name, kind: 'file-exists', target: 'items.txt' }] };

    await run(HANDOFF, ['build', '--source', '-', '--session', name], `user: I am ${name}\n`);
    const turns = await run(HANDOFF, ['show', name, '--user']);
    const listed = await run(HANDOFF, ['list', '--json']);
    const saved = await run(HANDOFF, ['result', '--task', name, '--status=complete', '--summary=x', '--output=r.json']);
    await run(REVIEW, ['start', '--as', 'dev']);
    const failed = await run(REVIEW, ['fail', '--findings', 'findings.json', '--as', 'rev', '--json']);
    const piped = await run(RUNTIME, ['run', '--', 'cat'], `piped by ${name}`);
    const job = await run(RUNTIME, ['job', '--session', 's', '--each', 'items.txt', '--', 'echo', '{}']);
    const known = await run(CAPABILITIES, ['list', '--registry', '-', '--json'], JSON.stringify(registry));

    assert.match(turns.stdout, new RegExp(`I am ${name}\n`));
    assert.deepEqual(
      JSON.parse(listed.stdout).map(({ id }) => id),
      [name],
    );
    assert.equal(saved.stderr, 'Saved to r.json.\n');
    assert.ok(JSON.parse(fs.readFileSync(path.join(sandbox.cwd, 'r.json'), 'utf8')).filesChanged.includes('cart.js'));
    assert.equal(JSON.parse(failed.stdout).findings[0].expected, `A discount for ${name}`);
    assert.deepEqual([piped.stdout, job.stdout], [`piped by ${name}`, `item of ${name}\n`]);
    assert.equal(JSON.parse(known.stdout).capabilities[0].id, name);
  };
  await Promise.all([work('first'), work('second')]);
});

test('the drill does not end a process that it shares', async (t) => {
  const run = await inProcess(createSandbox(t), RUNTIME, ['job', '--session=s', '--steps=2', '--fail-at=1']);
  assert.deepEqual([run.exitCode, /needs one of its own/.test(run.stderr)], [2, true]);
});

test('in a deleted folder the help is printed, and the permission hook denies', (t) => {
  const sandbox = createSandbox(t);
  sandbox.provide('mkdir', 'rmdir');
  const inDeletedFolder = (...words: string[]) =>
    spawnSync(
      'sh',
      [
        '-c',
        'mkdir gone && cd gone && rmdir ../gone && exec "$@"',
        'sh',
        process.execPath,
        executable('handoff-runtime'),
        ...words,
      ],
      {
        cwd: sandbox.cwd,
        env: sandbox.env,
        encoding: 'utf8',
        input: JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'git push' } }),
      },
    );
  assert.match(inDeletedFolder('--help').stdout, /^Usage: handoff-runtime/);
  assert.match(inDeletedFolder('hook', '--harness', 'claude-code').stdout, /"permissionDecision":"deny"/);
});

test('a verb that says it only reads changes nothing but caches', async (t) => {
  const { sandbox, developer, fail, append } = createDesk(t);
  fs.cpSync(fixture('released/0.1.0/store/projects'), path.join(sandbox.root, 'projects'), { recursive: true });
  const run = (program: Program, words: string[], input?: string) => succeeding(sandbox, program, words, input);
  const [{ id: old }] = JSON.parse((await run(HANDOFF, ['list', '--json'])).stdout);
  await run(HANDOFF, ['build', '--source', '-', '--session', 'chat'], 'user: Add a discount\nassistant: Done\n');
  const log = claudeLog('uncaptured', sandbox.cwd);
  log.user('Add a voucher');
  sandbox.write(path.join(sandbox.home, '.claude/projects/shop/uncaptured.jsonl'), log.text());
  await run(RUNTIME, ['job', '--session', 'drill', '--steps', '2']);
  await run(RUNTIME, ['authorize', '--risk', 'R2', '--', 'git', 'push']);
  const { id } = developer('start');
  fail(FINDING);
  append('cart.js', '// An edit that no snapshot holds.\n');
  const { id: waiting } = developer('start', '--new');
  append('cart.js', '// And another.\n');
  const report = path.join(sandbox.folder, 'report');
  const envelope = await run(QA, ['report', '--base=HEAD', '--include-working-tree', '--handoff', '--output', report]);
  const receipt = JSON.parse(envelope.stdout).evidenceArchive.review;

  const onBoth = (...words: string[]) => ['chat', old].map((handoff) => [handoff, ...words]);
  /** The arguments of each call, or for the panel its input. */
  const calls = {
    'handoff sessions': [['--all']],
    'handoff find': [['--all', 'discount']],
    'handoff read': [[fixture('minimal-transcript.jsonl')]],
    'handoff list': [[]],
    'handoff show': [...onBoth(), ...onBoth('--json'), ...onBoth('--talk'), ...onBoth('--max-bytes=2000')],
    'handoff search': [['discount']],
    'handoff verify': [['--all']],
    'handoff gate': onBoth(),
    'handoff-review next': [['--as', 'rev']],
    'handoff-review status': [[id], [waiting]],
    'handoff-review list': [['--all']],
    'handoff-review brief': [[id]],
    'handoff-review evidence': [[id]],
    'handoff-review export': [[id]],
    'handoff-review verify': [['--all']],
    'handoff-qa brief': [['--base=HEAD', '--include-working-tree']],
    'handoff-qa read': [
      [path.relative(sandbox.cwd, receipt.file), `--sha256=${receipt.sha256}`, `--bytes=${receipt.bytes}`],
    ],
    'handoff-qa check': [[report]],
    'handoff-runtime policy': [[]],
    'handoff-runtime evaluate': [['--', 'git', 'push']],
    'handoff-runtime log': [[], ['--last', '1']],
    'handoff-runtime jobs': [[]],
    'handoff-runtime status': [['--session', 'drill']],
    'handoff-capabilities list': [[]],
    'handoff-panel describe-review': [{ id }],
    'handoff-panel read-changes': [{ id }],
    'handoff-panel read-lines': [{ id, path: 'cart.js', from: '1', to: '3' }],
    'handoff-panel list-conversations': [{ scope: 'all' }],
    'handoff-panel choose-landing': [{}],
    'handoff-panel find-conversations': [{ words: 'discount', scope: 'all' }],
    'handoff-panel read-uncaptured-page': [{ id: 'uncaptured' }],
    'handoff-panel read-uncaptured-turn': [{ id: 'uncaptured', turn: '1' }],
    'handoff-panel search-turns': [{ words: 'discount' }],
    'handoff-panel describe-handoff': [{ id: 'chat' }, { id: old }, { id: 'uncaptured' }],
    'handoff-panel prove-handoff': [{ id: 'chat' }, { id: old }],
  };
  const readers = PROGRAMS.flatMap((program) =>
    Object.keys(program.verbs).flatMap((verb) => (program.verbs[verb].readsOnly ? { program, verb } : [])),
  );
  assert.deepEqual(readers.map(({ program, verb }) => `${program.name} ${verb}`).sort(), Object.keys(calls).sort());

  const cache = path.join(path.relative(sandbox.folder, sandbox.root), 'cache', path.sep);
  const everything = () =>
    new Map(Object.entries(contentsOf(sandbox.folder)).filter(([file]) => !file.startsWith(cache)));
  const before = everything();
  for (const { program, verb } of readers) {
    for (const call of calls[`${program.name} ${verb}`]) {
      const [words, input] = Array.isArray(call) ? [call, ''] : [[], JSON.stringify(call)];
      const { stdout, stderr, exitCode } = await inProcess(sandbox, program, [verb, ...words], input);
      // A gate that fails has still done all its work.
      assert.ok(exitCode === 0 || (verb === 'gate' && stdout.startsWith('FAIL')), `${verb}: ${stderr}`);
      const after = everything();
      const changed = [...before.keys(), ...after.keys()].filter((file) => before.get(file) !== after.get(file));
      assert.deepEqual(changed, [], `${program.name} ${verb}`);
    }
  }
});
