import assert from 'node:assert/strict';
import { test } from 'node:test';
import { table } from '../../../tools/lib/cli/table.ts';
import { packageVersion } from '../../../tools/lib/places/package-files.ts';
import { createSandbox } from '../../support/sandbox.ts';

test('the version and the help go to stdout', (t) => {
  const sandbox = createSandbox(t);
  const handoff = (...args: string[]) => sandbox.run('handoff', args);
  assert.equal(handoff('--version').stdout, `${packageVersion()}\n`);
  assert.deepEqual(handoff('--json', '--version').json(), { version: packageVersion() });
  assert.match(handoff('--help').stdout, /^Usage: handoff VERB[\s\S]*\n {2}verify /);
  const { status, stdout } = handoff('verify', '--unknown', '-h');
  assert.equal(status, 0);
  assert.match(stdout, /^Usage: handoff verify [\s\S]*Options:[\s\S]*--json[\s\S]*Examples:[\s\S]*Exit codes:/);
  assert.equal(handoff('help', 'verify').stdout, stdout);
});

test('an unknown verb is exit 2 with the nearest one', (t) => {
  const sandbox = createSandbox(t);
  const { status, stdout, stderr } = sandbox.run('handoff', ['verfy']);
  assert.deepEqual([status, stdout], [2, '']);
  assert.equal(stderr, 'handoff: Unknown verb "verfy". Did you mean verify? See "handoff --help".\n');
  assert.equal(sandbox.run('handoff', ['toString']).status, 2);
  assert.match(sandbox.run('handoff', ['--verison']).stderr, /Did you mean --version\?/);
});

test('with --json a failure is one JSON value too, and no control character reaches the terminal', (t) => {
  const run = createSandbox(t).run('handoff', ['--json', 'show', '\u001b[2J\u009bgone']);
  const { ok, code, message } = run.json();
  assert.deepEqual([run.status, ok, code], [4, false, 'not_found']);
  assert.ok(message.includes('\u001b[2J\u009bgone'));
  assert.doesNotMatch(`${run.stdout}${run.stderr}`.replaceAll('\n', ''), /\p{Control}/u);
});

test('--json and --help after -- belong to the other program', (t) => {
  const sandbox = createSandbox(t);
  const { stdout } = sandbox.run('handoff-runtime', ['evaluate', '--', 'ls', '--json', '--help']);
  assert.match(stdout, /`ls --json --help` is R0/);
});

test("a system's error is a message with no stack trace", (t) => {
  const sandbox = createSandbox(t);
  const source = sandbox.write('chat.txt', 'user: Hello\n');
  const env = { HANDOFFS_ROOT: `${source}/store` };
  const { status, stderr } = sandbox.run('handoff', ['build', '--source', source], { env });
  assert.equal(status, 1);
  assert.match(stderr, /^handoff: Cannot mkdir .*: a part of the path is not a folder \(ENOTDIR\)\.\n$/);
});

test('a closed pipe is quiet', async (t) => {
  const { child, ended } = createSandbox(t).start('handoff', ['--help']);
  child.stdout.destroy();
  assert.deepEqual(await ended, { status: 0, stdout: '', stderr: '' });
});

test('a table pads every column but the last', () => {
  const rows = [
    ['id', 'a long title'],
    ['longer', ''],
  ];
  assert.equal(table(rows, '> '), '> id      a long title\n> longer');
});
