import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/claude-code/format.ts';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { replay } from '../../support/replay.ts';
import { piecesOf } from '../../support/restate.ts';

function read(script: (log: ClaudeLog) => void) {
  const log = claudeLog();
  script(log);
  const result = replay(format, log.rows);
  return { ...result, talk: result.lines.filter((line) => !/^(?:call|result)/.test(line)) };
}

const queue = (log: ClaudeLog, operation: string, content?: string, more = {}) =>
  log.bare({ type: 'queue-operation', operation, content, ...more });
const ENDED =
  '<task-notification>\n<task-id>b1</task-id>\n<summary>Failed with exit code 2</summary>\n</task-notification>';

test('a message that left the queue in mid-turn is a prompt before the reply that had it', () => {
  const { talk } = read((log) => {
    log.user('Start.');
    queue(log, 'enqueue', ENDED);
    queue(log, 'enqueue', 'Use EUR.');
    log.say('Looking.');
    queue(log, 'remove');
    log.say('EUR it is.');
  });
  assert.deepEqual(talk, ['prompt: Start.', 'message: Looking.', 'prompt: Use EUR.', 'message: EUR it is.']);
});

test('it counts once where its removal is written ahead of its delivery', () => {
  const { talk } = read((log) => {
    queue(log, 'enqueue', 'Use EUR.');
    queue(log, 'remove', 'Use EUR.', { timestamp: '2026-01-05T09:00:03.500Z' });
    log.say('Looking.');
    log.row({ type: 'attachment', attachment: { type: 'queued_command', prompt: 'Use EUR.' } });
    log.say('EUR it is.');
  });
  assert.deepEqual(talk, ['message: Looking.', 'prompt: Use EUR.', 'message: EUR it is.']);
});

test("what the harness queues is not the user's, and still ends its command", () => {
  const { talk, turns } = read((log) => {
    log.tool('Bash', { command: 'make' }, 'Started.', false, { backgroundTaskId: 'b1' });
    queue(log, 'enqueue', '{"task_id":"b1","description":"Build","task_type":"local_bash"}');
    queue(log, 'enqueue', ENDED);
    queue(log, 'remove');
    log.say('It failed.');
  });
  assert.deepEqual(talk, ['message: It failed.']);
  assert.equal(piecesOf(turns, 'call-1').at(-1), 'exit 2: Failed with exit code 2');
});

test('a very long queue loses nothing', () => {
  const typed = Array.from({ length: 205 }, (_, index) => `Note ${index}`);
  const { talk } = read((log) => typed.map((text) => queue(log, 'enqueue', text)));
  assert.deepEqual(
    talk,
    typed.map((text) => `queued: ${text}`),
  );
});

test('stock texts and envelopes are not prompts', () => {
  const { talk } = read((log) => {
    log.user('Operation stopped by hook: Not on main.');
    log.user('<system_instruction>\nWork here.\n</system_instruction>\n\nAdd tax.');
    log.user('<system-instruction>Name the branch.</system-instruction>', { promptSource: 'typed' });
    log.user('Why is <system_instruction>x</system_instruction> in the log?');
  });
  assert.deepEqual(talk, [
    'notice: Operation stopped by hook: Not on main.',
    'prompt: Add tax.',
    'prompt: Why is <system_instruction>x</system_instruction> in the log?',
  ]);
});

test("a short label gets its description, and the harness's words around answers go", () => {
  const options = [
    { label: 'Yes (Recommended)', description: 'Drop the column.' },
    { label: 'Keep it until the next release', description: 'Safer.' },
  ];
  const questions = ['A?', 'B?', 'C?'].map((question) => ({ question, options }));
  const answers = { 'A?': options[0].label, 'B?': options[1].label, 'C?': '(notes only)' };
  const left = 'The user wants to clarify these questions.\n- "D?"\n  Answer: Later\n- "E?"\n  (No answer provided)';
  const { talk } = read((log) => {
    log.tool('AskUserQuestion', {}, '', false, { questions, answers, annotations: { 'C?': { notes: 'Ask ops.' } } });
    log.tool('AskUserQuestion', {}, `The user doesn't want to proceed, the user said:\n${left}`, true);
  });
  assert.deepEqual(talk, [
    'answer: Asked: A?\nAnswered: Yes (Recommended) (offered as: Drop the column.)',
    'answer: Asked: B?\nAnswered: Keep it until the next release',
    'answer: Asked: C?\nAnswered: Ask ops.',
    'answer: Asked: D?\nAnswered: Later',
  ]);
});

test('the output of a typed command names that command', () => {
  const { turns } = read((log) => {
    log.user('<bash-input>npm test</bash-input>');
    log.user('<bash-stdout>3 passed</bash-stdout><bash-stderr></bash-stderr>');
  });
  assert.deepEqual([turns[1].command, turns[1].exitCode], ['npm test', undefined]);
});

test('a hook, a compaction, a resume and a cleared context abandon nothing', () => {
  const compact = (log: ClaudeLog, logicalParentUuid: string) => {
    log.from(null).row({ type: 'system', subtype: 'compact_boundary', logicalParentUuid });
    log.user('So far.', { isCompactSummary: true });
  };
  const { ofKind } = read((log) => {
    const first = log.user('One.');
    log.say('Beside the hook.');
    log.from(first).row({ type: 'system', subtype: 'stop_hook_summary' });
    compact(log, log.user('Two.'));
    log.user('Three.');
    compact(log, first);
    const beforeExit = log.user('Four.');
    log.user('<command-name>/exit</command-name>');
    log.user('<local-command-stdout>Bye</local-command-stdout>');
    log.from(beforeExit).user('Five.');
    log.from(null).row({ type: 'progress' });
    log.user('Six.');
  });
  assert.deepEqual(
    ofKind('prompt').map(({ text }) => text),
    ['One.', 'Two.', 'Three.', 'Four.', 'Five.', 'Six.'],
  );
  assert.deepEqual([ofKind('message').length, ofKind('slash-command').length], [1, 1]);
});

test('a rewind straight before `/compact` is followed', () => {
  const { talk } = read((log) => {
    log.user('One.');
    const logicalParentUuid = log.say('Done.');
    log.user('Wrong.');
    log.from(null).row({ type: 'system', logicalParentUuid, compactMetadata: { trigger: 'manual' } });
    log.user('So far.', { isCompactSummary: true });
  });
  assert.deepEqual(talk, ['prompt: One.', 'message: Done.', 'summary: So far.']);
});

test('a detached HEAD is no branch', () => {
  const { info } = read((log) => [log.user('One.', { gitBranch: 'tax' }), log.user('Two.', { gitBranch: 'HEAD' })]);
  assert.equal(info.branch, 'tax');
});
