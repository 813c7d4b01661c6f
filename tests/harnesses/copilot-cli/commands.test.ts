import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/copilot-cli/format.ts';
import type { JsonObject } from '../../../tools/lib/json/json.ts';
import { replay } from '../../support/replay.ts';
import { piecesOf, restate, storedCall } from '../../support/restate.ts';

const RUNNING = '<command with shellId: 7 is still running after 30 seconds.>';
const exited = (code: number) => `<shellId: 7 completed with exit code ${code}>`;
const tool = (toolCallId: string, toolName: string, input: object, content: string) => [
  { type: 'tool.execution_start', data: { toolCallId, toolName, arguments: input } },
  { type: 'tool.execution_complete', data: { toolCallId, success: true, result: { content } } },
];
const look = (content: string) => tool('look', 'read_powershell', { shellId: '7' }, content);
const ended = (exitCode: number) => ({
  type: 'system.notification',
  data: { content: 'It has ended.', kind: { type: 'shell_completed', shellId: '7', exitCode } },
});

function later(...events: JsonObject[]) {
  const { turns } = replay(format, [...tool('run', 'powershell', { command: 'Invoke-Pester' }, RUNNING), ...events]);
  assert.deepEqual(restate(format, turns), turns);
  assert.deepEqual([turns[0].shell, turns[1].running], ['powershell', true]);
  return piecesOf(turns, 'run').slice(1);
}

test('a slow command goes on until a look or a notification ends it', () => {
  assert.deepEqual(later(...look(RUNNING), ...look(exited(1))), [`running: ${RUNNING}`, `exit 1: ${exited(1)}`]);
  assert.deepEqual(later(ended(2)), ['exit 2: ']);
});

test('a stopped command has failed, though its shell then exits with 0', () => {
  assert.deepEqual(later(...tool('stop', 'stop_powershell', { shellId: '7' }, 'stopped'), ended(0)), [
    'failed: ',
    'failed: ',
  ]);
});

test('a shell that was used again says nothing of its earlier command', () => {
  assert.deepEqual(later(...tool('next', 'powershell', { command: 'ls' }, exited(0)), ...look(exited(0))), []);
});

test('stored turns get the same facts', () => {
  const start = storedCall('run', 'powershell', { command: 'Invoke-Pester' }, RUNNING);
  const turns = restate(format, [
    ...start,
    ...storedCall('v', 'view', { path: 'a.ps1' }, ''),
    ...storedCall('look', 'read_powershell', { shellId: '7' }, exited(1)),
    { kind: 'result', callId: 'run', text: exited(1), exitCode: 1 },
  ]);
  assert.deepEqual([turns[0].shell, turns[2].reads], ['powershell', ['a.ps1']]);
  assert.deepEqual(piecesOf(turns, 'run'), [`running: ${RUNNING}`, `exit 1: ${exited(1)}`]);

  const text =
    '<system_notification>\nShell command "Test" (shellId: 7) has completed successfully.\n</system_notification>';
  assert.equal(piecesOf(restate(format, [...start, { kind: 'context', text }]), 'run')[1], 'exit 0: ');
});
