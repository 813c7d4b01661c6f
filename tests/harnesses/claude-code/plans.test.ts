import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/claude-code/format.ts';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { replay } from '../../support/replay.ts';
import { plansAndReports } from '../../support/restate.ts';

function read(script: (log: ClaudeLog) => void) {
  const log = claudeLog();
  script(log);
  return plansAndReports(format, replay(format, log.rows).turns);
}

test('a plan is proposed, rejected with words, and approved as the user left it', () => {
  const file = '/home/dev/.claude/plans/tax.md';
  const { plans } = read((log) => {
    log.tool('Write', { file_path: file, content: 'Draft' });
    log.tool('Write', { file_path: '/home/dev/shop-api/plans/tax.md', content: 'Other' });
    log.tool('ExitPlanMode', { plan: 'One' }, "The user doesn't want to proceed, the user said:\nSmaller.", true);
    log.tool('ExitPlanMode', { plan: 'Two' }, "The user doesn't want to proceed.", true);
    log.tool(
      'ExitPlanMode',
      {},
      `User has approved it.\nYour plan has been saved to: ${file}\n## Approved Plan (edited):\nThree`,
    );
  });
  assert.deepEqual(plans, [
    { status: 'proposed', text: 'Draft', file },
    { status: 'proposed', text: 'One' },
    { status: 'rejected' },
    { status: 'proposed', text: 'Two' },
    { status: 'proposed' },
    { status: 'approved', text: 'Three', file },
  ]);
});

test('the prompt after a cleared context carries the plan alone', () => {
  const prompt =
    'Implement the following plan:\n\n# Tax\n\n\nIf you need specific details from before exiting plan mode, look.';
  assert.deepEqual(read((log) => log.user(prompt)).plans, [{ status: 'approved', text: '# Tax' }]);
});

test('a report is the final answer, wherever it arrives, and a launch is none', () => {
  const output = (status: string, text: string) =>
    `<task_id>a2</task_id>\n<task_type>local_agent</task_type>\n<status>${status}</status>\n<output>\n${text}\n</output>`;
  const { reports } = read((log) => {
    log.tool(
      'Task',
      { description: 'Trace' },
      'Twice.\nagentId: a1 (to resume)\n<usage>total_tokens: 1\ntool_uses: 2</usage>',
    );
    log.tool('Task', { description: 'Refused' }, 'No such agent.', true);
    log.tool('Agent', { description: 'Review' }, 'Async agent launched successfully.\nagentId: a2 (internal)');
    log.tool('TaskOutput', { task_id: 'a2' }, output('running', 'Half.'));
    log.tool('TaskOutput', { task_id: 'a2' }, output('completed', '[Tool: Read] {}\n\n--- RESULT ---\nSound.'));
    log.user(
      '<task-notification>\n<task-id>a3</task-id>\n<status>completed</status>\n<summary>Agent "Size" finished</summary>\n<result>a &lt; b</result>\n</task-notification>',
    );
    log.user('<teammate-message teammate_id="qa">\n{"type":"idle_notification"}\n</teammate-message>');
    log.user('<teammate-message teammate_id="qa" summary="Tests">\nAll green.\n</teammate-message>');
  });
  assert.deepEqual(reports, ['Trace: Twice.', 'Review: Sound.', 'Size: a < b', 'Tests: All green.']);
});
