import assert from 'node:assert/strict';
import { test } from 'node:test';
import { KIT } from '../../tools/door/kit.ts';
import { listedIn } from '../../tools/lib/cli/help.ts';
import { findRoute } from '../../tools/lib/cli/route.ts';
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
    ['runtime evaluate -- git push --help', 'handoff-runtime evaluate -- git push --help', 4],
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
  assert.match(run('handoff-review', ['start', '-h']).stdout, /^Usage: handoff-review start /);
  assert.match(run('handoff', ['reveiw']).stderr, /^handoff: Unknown verb "reveiw". Did you mean "?review/);
  assert.match(run('handoff', ['review', 'strat']).stderr, /^handoff review: .*start.*"handoff review --help"/);
  assert.match(run('handoff', ['--bogus', 'list']).stderr, /Unknown option --bogus/);
});

test('an option may stand before its verb, and its value is never taken for one', async () => {
  const routes = {
    '--limit 3 sessions': 'handoff sessions: --limit 3',
    '--project build search list': 'handoff search: --project build list',
    '--project show build': 'handoff build: --project show',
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
