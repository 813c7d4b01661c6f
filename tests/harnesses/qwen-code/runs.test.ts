import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/qwen-code/format.ts';
import type { Turn } from '../../../tools/transcript/turn.ts';
import { replayAndRestate, restate, workIn } from '../../support/tool-work.ts';

const call = (id: string, name: string, args: object) => ({
  type: 'assistant',
  message: { parts: [{ functionCall: { id, name, args } }] },
});
const result = (id: string, name: string, response: object) => ({
  type: 'tool_result',
  message: { parts: [{ functionResponse: { id, name, response } }] },
});
const read = (...records) =>
  replayAndRestate(
    format,
    records.map((record, n) => ({ ...record, uuid: `u${n}`, parentUuid: n ? `u${n - 1}` : null, cwd: '/repo' })),
  ).turns;
const report = (command: string, code: number) =>
  `Command: ${command}\nDirectory: (root)\nOutput: out\nError: (none)\nExit Code: ${code}\nSignal: (none)\nProcess Group PGID: 9`;

const source = `await tools.write_file({ file_path: '/repo/a.ts', content: '' });
for (const command of ['lint', 'test', 'build']) text(await tools.run_shell_command({ command }));`;
const error = `${JSON.stringify({ output: report('lint', 0) })}\nScript error:\nError: ${report('test', 1)}`;
const WORK = ['edit /repo/a.ts => ended', 'lint => 0', 'test => 1', 'build => failed'];

test("a script's steps get their results from its output and its error", () => {
  const turns = read(call('x', 'exec', { source }), result('x', 'exec', { error }));
  assert.deepEqual(workIn(turns), WORK);
  const stored: Turn[] = [
    { kind: 'call', tool: 'exec', callId: 'x', text: JSON.stringify({ source }) },
    { kind: 'result', callId: 'x', text: error, failed: true },
  ];
  assert.deepEqual(restate(format, stored), turns);
});

test('or from records of their own, which also show what the source does not', () => {
  const turns = read(
    call('x', 'exec', { source }),
    result('x:code:1', 'write_file', { output: 'Successfully overwrote file: /repo/a.ts.' }),
    result('x:code:2', 'run_shell_command', { output: report('lint', 0) }),
    result('x:code:3', 'run_shell_command', { error: report('test', 1) }),
    result('x:code:4', 'edit', { output: 'The file: /repo/b.ts has been updated. Showing lines 1-2' }),
    result('x', 'exec', { error }),
  );
  assert.deepEqual(workIn(turns), [...WORK, 'edit /repo/b.ts => ended']);
});

test('a background shell ends with its notification', () => {
  const notified = (fields: string) =>
    read(
      call('a', 'run_shell_command', { command: 'test', is_background: true }),
      result('a', 'run_shell_command', {
        output: 'Background shell started.\nid: bg_1\npid: 5\noutput file: /tmp/bg_1.output\n',
      }),
      {
        type: 'user',
        subtype: 'notification',
        message: { parts: [{ text: `<task-notification>\n<task-id>bg_1</task-id>\n${fields}\n</task-notification>` }] },
      },
    );
  const failed = notified(
    '<status>failed</status><result>exited with code 2</result><output-tail truncated="false">1 &lt; 2</output-tail>',
  );
  assert.deepEqual(
    [workIn(failed), failed[1].outputFile, failed.at(-1)?.text],
    [['test => running 2'], '/tmp/bg_1.output', '1 < 2'],
  );
  assert.deepEqual(workIn(notified('<status>completed</status><exit-code>0</exit-code>')), ['test => running 0']);
  assert.deepEqual(workIn(notified('<status>cancelled</status>')), ['test => running failed']);
});

test('a command that timed out has failed', () => {
  const output = 'Command timed out after 5ms before it could complete.';
  const turns = read(call('a', 'run_shell_command', { command: 'test' }), result('a', 'run_shell_command', { output }));
  assert.deepEqual(workIn(turns), ['test => failed']);
});
