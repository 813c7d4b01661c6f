import assert from 'node:assert/strict';
import { test } from 'node:test';
import { commandsOf } from '../../tools/door/completion/commands.ts';
import { KIT } from '../../tools/door/kit.ts';
import { parseArguments } from '../../tools/lib/cli/arguments.ts';
import { listedIn } from '../../tools/lib/cli/help.ts';
import { findRoute, findVerb } from '../../tools/lib/cli/route.ts';
import { parseShell } from '../../tools/lib/shell/parse.ts';
import { createDesk } from '../review/desk.ts';
import { createSandbox } from '../support/sandbox.ts';

test('the help has each verb and subcommand under one job', (t) => {
  const { stdout } = createSandbox(t).run('handoff', ['--help']);
  const shown = Array.from(stdout.matchAll(/^ {2}(\S+) {2,}\S/gm), ([, name]) => name);
  assert.deepEqual(shown.sort(), [...listedIn(KIT).keys()].sort());
  assert.match(stdout, /^Review a change:\n {2}qa /m);
});

test('a subcommand prints and exits as its own executable does', (t) => {
  const { sandbox } = createDesk(t);
  assert.equal(sandbox.run('handoff', ['review', 'start', '--as', 'dev']).status, 0);
  const cases: [string, string, number][] = [
    ['review export', 'handoff-review export', 0],
    ['review status nothing --json', 'handoff-review status nothing --json', 4],
    ['qa brief --include-working-tree', 'handoff-qa brief --include-working-tree', 0],
    ['runtime evaluate -- git push -o --help', 'handoff-runtime evaluate -- git push -o --help', 4],
    ['capabilities list --json', 'handoff-capabilities list --json', 0],
    ['panel --port none --json', 'handoff-panel --port none --json', 2],
    ['install --harness codex --dry-run', 'handoff-kit --harness codex --dry-run', 0],
    // The installer's own code for what is not found, where `handoff` has 4.
    ['install update --json', 'handoff-kit update --json', 1],
    ['doctor --skills-dir none', 'handoff-kit doctor --skills-dir none', 1],
  ];
  for (const [short, long, exitCode] of cases) {
    const [bin, ...words] = long.split(' ');
    const [through, direct] = [sandbox.run('handoff', short.split(' ')), sandbox.run(bin, words)];
    assert.deepEqual([through.status, direct.status, through.stdout], [exitCode, exitCode, direct.stdout], short);
    assert.notEqual(direct.stdout, '', long);
  }
});

test('help and errors name the command as it was typed', (t) => {
  const { run } = createSandbox(t);
  for (const words of ['review start --help', 'help review start', 'review help start', '-h review start'])
    assert.match(run('handoff', words.split(' ')).stdout, /^Usage: handoff review start /, words);
  assert.match(run('handoff', ['review']).stdout, /^Usage: handoff review VERB/);
  assert.match(run('handoff', ['doctor', '-h']).stdout, /^Usage: handoff doctor /);
  assert.match(run('handoff', ['install', '-h']).stdout, /^Usage: handoff install \[--harness/m);
  assert.match(run('handoff-review', ['start', '-h']).stdout, /^Usage: handoff-review start /);
  assert.match(run('handoff', ['reveiw']).stderr, /^handoff: Unknown verb "reveiw". Did you mean "?review/);
  assert.match(run('handoff', ['review', 'strat']).stderr, /^handoff review: .*start.*"handoff review --help"/);
  assert.match(run('handoff', ['--bogus', 'list']).stderr, /Unknown option --bogus/);
});

test("a subcommand's verb, typed without it, is pointed to", (t) => {
  const { run } = createSandbox(t);
  const advice = {
    status: ' Did you mean "handoff review status" or "handoff runtime status"?',
    uninstall: ' Did you mean "handoff install remove"?',
    version: ' Did you mean --version?',
    '': '',
  };
  for (const [word, expected] of Object.entries(advice)) {
    const { status, stderr } = run('handoff', [word]);
    assert.deepEqual([status, stderr], [2, `handoff: Unknown verb "${word}".${expected} See "handoff --help".\n`]);
  }
});

test("each example in a verb's help calls that verb, with arguments that it takes", async () => {
  const reach = async (words: string[]) => {
    const route = await findRoute(KIT, words);
    const name = route.verb ?? route.program.defaultVerb ?? '';
    return { verb: await findVerb(route.program, name), words: route.words };
  };
  for (const { path } of await commandsOf(KIT)) {
    const { verb } = await reach(path.split(' ').slice(1));
    for (const example of verb?.examples ?? []) {
      const line = example.replace(/(?:npx )?handoff-kit\S*/, 'handoff install').replace('handoff-', 'handoff ');
      const calls = parseShell(line)
        .script.flatMap(({ pipeline }) => pipeline.map(({ words }) => words.map(({ text }) => text)))
        .filter(([program]) => program === 'handoff');
      const reached = await Promise.all(calls.map(([, ...words]) => reach(words)));
      const call = reached.find((found) => found.verb?.description === verb.description);
      assert.ok(call, `${path}: ${example}`);
      assert.doesNotThrow(() => parseArguments(verb, call.words), example);
    }
  }
});

test('an option may stand before its verb, and its value is never taken for one', async () => {
  const routes = {
    '--limit 3 sessions': 'handoff sessions: --limit 3',
    '--project build search list': 'handoff search: --project build list',
    '--project show build': 'handoff build: --project show',
    '--project build list': 'handoff list: --project build',
    '--to continue codex': 'handoff undefined: --to continue codex',
    '--project=list build': 'handoff build: --project=list',
    '--all --json verify': 'handoff verify: --all --json',
    '--as review review --all list': 'handoff review list: --as review --all',
    '--as list review status': 'handoff review status: --as list',
    '--risk R1 runtime run -- make list': 'handoff runtime run: --risk R1 -- make list',
    '--port 80 panel': 'handoff panel undefined: --port 80',
    'install --project remove': 'handoff install remove: --project',
    'install --skills-dir remove': 'handoff install undefined: --skills-dir remove',
    '--project doctor': 'handoff doctor: --project',
    '--all -- list': 'handoff undefined: --all -- list',
    '--version list': 'handoff undefined: --version list',
    constructor: 'handoff constructor: ',
  };
  for (const [line, expected] of Object.entries(routes)) {
    const { program, verb, words } = await findRoute(KIT, line.split(' '));
    assert.equal(`${program.name} ${verb}: ${words.join(' ')}`, expected);
  }
});
