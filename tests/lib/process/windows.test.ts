import assert from 'node:assert/strict';
import { type TestContext, test } from 'node:test';
import { resolveCommand, shellCommand } from '../../../tools/lib/process/resolve-command.ts';
import { createSandbox } from '../../support/sandbox.ts';

function windows(t: TestContext) {
  const sandbox = createSandbox(t);
  const env = { Path: `;"${sandbox.cwd}/npm"`, PATHEXT: '.EXE;.CMD', COMSPEC: 'cmd.exe' };
  const resolve = (...command: string[]) => resolveCommand(command, { cwd: sandbox.cwd, env, platform: 'win32' });
  return { write: sandbox.write, resolve };
}

const shim = (target: string) =>
  `IF EXIST "%dp0%\\node.exe" (SET "_prog=node")\r\n"%_prog%"  "%dp0%\\${target}" %*\r\n`;

test("an npm shim's script is run by Node, so any argument arrives", (t) => {
  const { write, resolve } = windows(t);
  write('npm/tool', '#!/bin/sh');
  write('npm/tool.cmd', shim('node_modules\\tool\\cli.js'));
  const script = write('npm/node_modules/tool/cli.js', '');
  assert.deepEqual(resolve('tool', 'a\nb'), { file: process.execPath, args: [script, 'a\nb'], verbatim: false });
  assert.throws(() => resolve('tool', 'x'.repeat(32_767)), /Windows allows 32,767/);
});

test('a shim for a native program runs that program', (t) => {
  const { write, resolve } = windows(t);
  write('npm/tool.cmd', '"%dp0%\\node_modules\\tool\\tool.exe"   %*\r\n');
  const program = write('npm/node_modules/tool/tool.exe', '');
  assert.equal(resolve('tool.cmd').file, program);
});

test('another batch file goes through cmd.exe, with only such arguments as survive it', (t) => {
  const { write, resolve } = windows(t);
  const batch = write('npm/build.cmd', '@echo off');
  const { file, args, verbatim } = resolve('build', '--fast', 'a & b', 'C:\\dir\\');
  assert.deepEqual([file, verbatim], ['cmd.exe', true]);
  assert.equal(args.at(-1), `"${batch} --fast "a & b" "C:\\dir\\\\""`);
  for (const word of ['a\nb', '%PATH%', 'say "hi"']) assert.throws(() => resolve('build', word), /batch file/);
  assert.throws(() => resolve('build', 'x'.repeat(8_191)), /Windows allows 8,191/);
});

test('the working folder is not searched', (t) => {
  const { write, resolve } = windows(t);
  write('git.exe', '');
  assert.throws(() => resolve('git'), /not on the PATH/);
});

test("the user's own shell line reaches cmd.exe as it was written", (t) => {
  const { write, resolve } = windows(t);
  const cmd = write('npm/cmd.exe', '');
  const line = (text: string) => resolve(...shellCommand(text, { cwd: '', env: {}, platform: 'win32' }));
  assert.deepEqual(line('echo "a b" && x'), {
    file: cmd,
    args: ['/d', '/v:off', '/s', '/c', '"echo "a b" && x"'],
    verbatim: true,
  });
  assert.throws(() => line('a\nb'), /line break/);
});
