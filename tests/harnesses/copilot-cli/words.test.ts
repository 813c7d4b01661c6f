import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/copilot-cli/format.ts';
import { replay } from '../../support/replay.ts';
import { plansAndReports } from '../../support/restate.ts';

const file = '/home/dev/.copilot/session-state/s1/plan.md';
const user = (content: string) => ({ type: 'user.message', data: { content } });
const tool = (toolName: string, input: unknown, content: string, success = true) => [
  { type: 'tool.execution_start', data: { toolCallId: 'c', toolName, arguments: input } },
  { type: 'tool.execution_complete', data: { toolCallId: 'c', success, result: { content } } },
];

test("feedback is the user's, and what the harness says for them is not", () => {
  const { lines } = replay(format, [
    user('[[PLAN]] Add tax.'),
    user(`Use the skill tool to invoke the "ship" skill, then follow the skill's instructions to help with: v2`),
    ...tool('bash', { command: 'rm x' }, 'The user rejected this tool call. User feedback: Keep it.', false),
    ...tool('ask_user', { question: 'Now?' }, 'User responded: The user is not available to respond.'),
    ...tool(
      'exit_plan_mode',
      {},
      'Plan not approved. User feedback:\n\nSmaller.\n\nPlease update the plan based on it.',
    ),
  ]);
  assert.deepEqual(
    lines.filter((line) => !/^(?:call|result)/.test(line)),
    [
      'prompt: Add tax.',
      'slash-command: /ship v2',
      'answer: Asked: permission for bash (refused)\nAnswered: Keep it.',
      'answer: Asked: approval of the plan (refused)\nAnswered: Smaller.',
    ],
  );
});

test('the plan is its file as edited, and ticking it off proposes nothing', () => {
  const { turns } = replay(format, [
    ...tool('create', { path: file, file_text: '# Tax\n1. Round\n2. Ship' }, 'ok'),
    ...tool('edit', { path: file, old_str: 'Ship', new_str: 'Lost' }, 'No.', false),
    ...tool(
      'apply_patch',
      `*** Begin Patch\n*** Update File: ${file}\n@@\n # Tax\n-1. Round\n+1. Floor\n*** End Patch`,
      'ok',
    ),
    ...tool('exit_plan_mode', { summary: 'Tax.' }, 'Plan approved! Exited plan mode.'),
    ...tool('edit', { path: file, old_str: 'Floor', new_str: 'Floor (done)' }, 'ok'),
  ]);
  const edited = { status: 'proposed', text: '# Tax\n1. Floor\n2. Ship', file };
  assert.deepEqual(plansAndReports(format, turns).plans.slice(1), [edited, edited, { status: 'approved' }]);
});

test('where an edit cannot be followed, the summary stands in', () => {
  const { turns } = replay(format, [
    ...tool('create', { path: file, file_text: 'Old' }, 'ok'),
    ...tool('edit', { path: file, old_str: 'Edited by hand', new_str: 'New' }, 'ok'),
    ...tool('exit_plan_mode', { summary: 'Tax.' }, 'Plan not approved.'),
  ]);
  assert.deepEqual(plansAndReports(format, turns).plans.slice(-2), [
    { status: 'proposed', text: 'Tax.', file },
    { status: 'rejected' },
  ]);
});

test("a report is a task's result, or the last turn of an agent that has finished", () => {
  const { turns } = replay(format, [
    ...tool('task', { description: 'Trace' }, 'Twice.'),
    ...tool('task', { description: 'Review' }, 'Agent started in background with agent_id: r.'),
    ...tool('read_agent', {}, 'Agent is still running. description: Review, elapsed: 1s\n\n[Turn 0]\nHalf.'),
    ...tool('read_agent', {}, 'Agent is idle. description: Review, elapsed: 9s\n\n[Turn 0]\nHalf.\n\n[Turn 1]\nSound.'),
    ...tool('read_agent', {}, 'Agent completed. description: Size, elapsed: 9s\n\nResult:\nSmall.'),
  ]);
  assert.deepEqual(plansAndReports(format, turns).reports, ['Trace: Twice.', 'Review: Sound.', 'Size: Small.']);
});
