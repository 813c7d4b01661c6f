import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hooks } from '../../../tools/harnesses/copilot-cli/hooks.ts';
import { reads, shell, writes } from '../../support/tool-actions.ts';

const actionOf = (toolName: string, toolArgs: unknown) => hooks.readToolCall({ toolName, toolArgs }).action;

test('arguments are read as an object, as JSON text, or as a bare patch', () => {
  const patch = '*** Begin Patch\n*** Delete File: a\n*** End Patch';
  assert.deepEqual(actionOf('bash', { command: 'ls' }), shell('ls'));
  assert.deepEqual(actionOf('bash', '{"command":"ls"}'), shell('ls'));
  for (const form of [patch, JSON.stringify(patch), { input: patch }]) {
    assert.deepEqual(actionOf('apply_patch', form), writes('a'));
  }
  assert.throws(() => actionOf('bash', '{"command":'), /no "command"/);
  assert.throws(() => hooks.readToolCall({ tool_name: 'Bash' }), /no "toolName"/);
});

test('each tool gives what it touches', () => {
  assert.deepEqual(actionOf('create', { path: 'a' }), writes('a'));
  assert.deepEqual(actionOf('str_replace_editor', { command: 'view', path: 'a' }), reads('a'));
  assert.deepEqual(actionOf('str_replace_editor', { command: 'insert', path: 'a' }), writes('a'));
  assert.deepEqual(actionOf('grep', { pattern: 'x', paths: ['src', '/etc'] }), reads('src', '/etc'));
  assert.deepEqual(actionOf('glob', { pattern: '*', path: '/etc' }), reads('/etc'));
  assert.deepEqual(actionOf('demo-ping', {}), { type: 'unknown' });
});

test("a sub-agent's call belongs to its parent's session", () => {
  const payload = { toolName: 'sql', toolArgs: {}, sessionId: 'child', parentAgentId: 'parent', cwd: '/p' };
  assert.deepEqual(hooks.readToolCall(payload), {
    tool: 'sql',
    cwd: '/p',
    sessionId: 'parent',
    action: { type: 'inert' },
  });
});

test('the decision is at the top level', () => {
  assert.deepEqual(hooks.objection('deny', 'Why.'), { permissionDecision: 'deny', permissionDecisionReason: 'Why.' });
});
