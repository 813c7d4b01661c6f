import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/claude-code/format.ts';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { replay } from '../../support/replay.ts';
import { piecesOf, restate, storedCall } from '../../support/restate.ts';

const STARTED = 'Command running in background with ID: b1. Output is being written to: /tmp/my tasks/b1.output';
const notification = (status: string, summary: string, more = '') =>
  `<task-notification>\n<task-id>b1</task-id>\n${more}<status>${status}</status>\n<summary>${summary}</summary>\n</task-notification>`;
const taskOutput = (status: string, fields: string) =>
  `<task_id>b1</task_id>\n\n<status>${status}</status>\n\n${fields}`;

function read(script: (log: ClaudeLog) => void) {
  const log = claudeLog();
  script(log);
  const { turns, info } = replay(format, log.rows);
  assert.deepEqual(restate(format, turns, info), turns);
  return turns;
}

/** What became of a command after it went to the background. */
function later(script: (log: ClaudeLog) => void) {
  const turns = read((log) => {
    log.tool('Bash', { command: 'npm test' }, STARTED, false, { backgroundTaskId: 'b1' });
    script(log);
  });
  return piecesOf(turns, 'call-1').slice(1);
}

test('a command in the background is running, and names its output file', () => {
  for (const note of [
    STARTED,
    `${STARTED}. You will be notified.`,
    `3 passed\n${STARTED.replace('running in background', 'was manually backgrounded by user')}`,
    'Command did not complete within its 120s timeout and was moved to the background (ID: b1). Output is being written to: /tmp/my tasks/b1.output',
  ]) {
    const [, result] = read((log) => log.tool('Bash', { command: 'make' }, note, false, { backgroundTaskId: 'b1' }));
    assert.deepEqual(
      [result.running, result.exitCode, result.outputFile],
      [true, undefined, '/tmp/my tasks/b1.output'],
    );
  }
  assert.equal(read((log) => log.bash('cat notes', 0, `Seen:\n${STARTED}`))[1].exitCode, 0);
});

test('its output and its end come with later looks, in the new tool and the old', () => {
  const pieces = later((log) => {
    log.tool('TaskOutput', { task_id: 'b1' }, taskOutput('running', '<output>\n<exit_code>0</exit_code>\n</output>'));
    log.tool('BashOutput', { bash_id: 'b1', filter: 'ok' }, '<status>running</status>\n\n<stdout>\nok\n</stdout>');
    const streams = '<stdout>\n1 failed\n</stdout>\n\n<stderr>\nboom\n</stderr>';
    log.tool('BashOutput', { bash_id: 'b1' }, `<status>failed</status>\n\n<exit_code>1</exit_code>\n\n${streams}`);
  });
  assert.deepEqual(pieces, ['running: <exit_code>0</exit_code>', 'running: ', 'exit 1: 1 failed\nboom']);
});

test('every version of the notification ends it', () => {
  const oldest =
    '<bash-notification>\n<shell-id>b1</shell-id>\n<summary>Done (exit code 0).</summary>\n</bash-notification>';
  for (const [text, expected] of [
    [notification('failed', 'Failed with exit code 2'), 'exit 2: Failed with exit code 2'],
    [notification('completed', '"exit code 0" ended'), 'ended: "exit code 0" ended'],
    [notification('killed', 'Stopped'), 'failed: Stopped'],
    [oldest, 'exit 0: Done (exit code 0).'],
  ]) {
    assert.deepEqual(
      later((log) => log.user(text)),
      [expected],
    );
  }
});

test('a command that was stopped has failed, unless it had ended before', () => {
  const stop = (log: ClaudeLog) => log.tool('KillShell', { shell_id: 'b1' });
  const end = (log: ClaudeLog) => log.user(notification('completed', '(exit code 0)'));
  assert.deepEqual(
    later((log) => [stop(log), end(log)]),
    ['failed: ', 'failed: (exit code 0)'],
  );
  assert.deepEqual(
    later((log) => [end(log), stop(log)]),
    ['exit 0: (exit code 0)', 'exit 0: '],
  );
});

test('no exit code is invented', () => {
  const outcome = (text: string, isError: boolean, detail = {}) => {
    const [, { exitCode, failed }] = read((log) => log.tool('Bash', { command: 'x' }, text, isError, detail));
    return [exitCode, failed];
  };
  assert.deepEqual(outcome('', false, { returnCodeInterpretation: 'No matches found' }), [1, undefined]);
  assert.deepEqual(outcome('', false, { returnCodeInterpretation: 'Files copied' }), [undefined, undefined]);
  assert.deepEqual(outcome('Exit code 143\nCommand timed out after 2m 0s', true), [undefined, true]);
  assert.deepEqual(outcome('half', false, { interrupted: true }), [undefined, true]);
  assert.deepEqual(outcome('<tool_use_error>Sibling tool call errored</tool_use_error>', true), [undefined, true]);
});

test('a failure is seen however many calls are open', () => {
  const turns = read((log) => {
    const { id } = log.call('Bash', { command: 'npm test' });
    for (let index = 0; index < 300; index++) log.call('Read', { file_path: 'a.js' });
    log.result(id, 'Exit code 1', true);
  });
  assert.deepEqual([turns[1].reads, turns.at(-1)?.exitCode], [['a.js'], 1]);
});

test('stored turns get the same facts', () => {
  const [call, result] = storedCall('c1', 'PowerShell', { command: '$r = Invoke-Pester' }, STARTED);
  const named = notification('failed', 'exit code 3', '<tool-use-id>c1</tool-use-id>\n');
  const start = [{ ...call, command: "cd 'it'\\''s' && $r = Invoke-Pester" }, result];
  const turns = restate(format, [...start, { kind: 'context', text: notification('failed', 'exit code 3') }]);
  assert.deepEqual([turns[0].shell, turns[0].command], ['powershell', "cd 'it''s'; $r = Invoke-Pester"]);
  assert.deepEqual(piecesOf(turns, 'c1'), [`running: ${STARTED}`, 'exit 3: exit code 3']);

  const further = { kind: 'result', callId: 'c1', text: 'exit code 3', exitCode: 3 } as const;
  const withFurther = restate(format, [...start, { kind: 'context', text: named }, further]);
  assert.deepEqual(piecesOf(withFurther, 'c1'), piecesOf(turns, 'c1'));
});
