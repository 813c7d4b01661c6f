import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hooks } from '../../../tools/harnesses/claude-code/hooks.ts';
import { reads, shell, writes } from '../../support/tool-actions.ts';

const actionOf = (tool_name: string, tool_input: unknown) => hooks.readToolCall({ tool_name, tool_input }).action;

test('a call is read whatever else the payload holds', () => {
  const payload = {
    tool_name: 'Bash',
    tool_input: { command: 'ls' },
    cwd: '/p',
    session_id: 's',
    permission_mode: 'new',
  };
  assert.deepEqual(hooks.readToolCall(payload), { tool: 'Bash', cwd: '/p', sessionId: 's', action: shell('ls') });
});

test('each tool gives what it touches', () => {
  assert.deepEqual(actionOf('Read', { file_path: 'a' }), reads('a'));
  assert.deepEqual(actionOf('Edit', { file_path: 'a' }), writes('a'));
  assert.deepEqual(actionOf('NotebookEdit', { notebook_path: 'n' }), writes('n'));
  assert.deepEqual(actionOf('Monitor', { command: 'tail -f log' }), shell('tail -f log'));
  assert.deepEqual(actionOf('TodoWrite', {}), { type: 'inert' });
  for (const tool of ['mcp__db__drop', 'WebFetch', 'Monitor', 'constructor']) {
    assert.deepEqual(actionOf(tool, {}), { type: 'unknown' });
  }
});

test('a search reads where its glob leads', () => {
  assert.deepEqual(actionOf('Grep', { pattern: '/etc/passwd' }), reads('.'));
  assert.deepEqual(actionOf('Glob', { pattern: '**/*.ts', path: 'src' }), reads('src'));
  assert.deepEqual(actionOf('Glob', { pattern: '../../.ssh/id_*', path: 'src' }), reads('src/../../.ssh/'));
  assert.deepEqual(actionOf('Glob', { pattern: '/home/dev/.ssh/*', path: 'src' }), reads('/home/dev/.ssh/'));
  assert.deepEqual(actionOf('Glob', { pattern: '~*.docx' }), reads('.'));
});

test('a call that cannot be understood throws, so that it is denied', () => {
  assert.throws(() => hooks.readToolCall({}), /no "tool_name"/);
  assert.throws(() => actionOf('Bash', { command: ['ls'] }), /no "command"/);
  assert.throws(() => actionOf('Write', null), /no "file_path"/);
});

test('the decision is nested where Claude Code looks for it', () => {
  assert.deepEqual(hooks.objection('ask', 'Why.'), {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask', permissionDecisionReason: 'Why.' },
  });
});

test("settings are found from a subfolder, and none lies in the harness's own folders", () => {
  const env = { CLAUDE_CONFIG_DIR: '/config', CLAUDE_PROJECT_DIR: '/p' };
  const surroundings = { cwd: '/p/src', env, platform: 'linux' } as const;
  const [settings, own] = [hooks.settingsPaths(surroundings), hooks.ownFolders(surroundings)];
  assert.ok(settings.includes('/config/settings.json') && settings.includes('/p/.claude/settings.local.json'));
  assert.ok(own.includes('/config/plans') && own.includes('/config/projects/*/memory'));
  assert.ok(!settings.some((file) => own.some((folder) => file.startsWith(folder))));
});
