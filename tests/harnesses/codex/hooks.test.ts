import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hooks } from '../../../tools/harnesses/codex/hooks.ts';
import { shell, writes } from '../../support/tool-actions.ts';

const actionOf = (tool_name: string, tool_input: unknown) => hooks.readToolCall({ tool_name, tool_input }).action;

test("a command is found under each build's name for it", () => {
  assert.deepEqual(actionOf('Bash', { command: 'git push' }), shell('git push'));
  assert.deepEqual(actionOf('shell_command', { command: 'git push' }), shell('git push'));
  assert.deepEqual(actionOf('exec_command', { cmd: 'git push' }), shell('git push'));
  assert.deepEqual(actionOf('shell', { command: ['bash', '-lc', 'git push'] }), shell("bash -lc 'git push'"));
  assert.deepEqual(actionOf('mcp__db__drop', {}), { type: 'unknown' });
});

test('every path in a patch is a write, and a patch with none throws', () => {
  const patch = [
    '*** Begin Patch',
    '*** Add File: new file.js',
    '+*** Delete File: only/content',
    '*** Update File: a.js',
    '*** Move to: ../b.js',
    '  *** Delete File: /etc/hosts ',
    '*** End Patch',
  ].join('\r\n');
  assert.deepEqual(actionOf('apply_patch', { command: patch }), writes('new file.js', 'a.js', '../b.js', '/etc/hosts'));
  assert.throws(() => actionOf('apply_patch', { command: '--- a\n+++ b' }), /names no file/);
});

test('it is never told to ask, which would run the command', () => {
  assert.equal(hooks.canAsk, false);
  assert.match(JSON.stringify(hooks.objection('ask', 'Why.')), /"permissionDecision":"deny"/);
});

test("the user's and the project's settings are guarded, from a subfolder too", () => {
  const paths = hooks.settingsPaths({ cwd: '/p/src', env: { CODEX_HOME: '/own' }, platform: 'linux' });
  for (const file of ['/own/config.toml', '/own/hooks.json', '/p/.codex/hooks.json'])
    assert.ok(paths.includes(file), file);
});
