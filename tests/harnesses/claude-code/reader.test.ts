import assert from 'node:assert/strict';
import { test } from 'node:test';
import { format } from '../../../tools/harnesses/claude-code/format.ts';
import { type ClaudeLog, claudeLog } from '../../support/claude-log.ts';
import { replay } from '../../support/replay.ts';

function read(script: (log: ClaudeLog) => void) {
  const log = claudeLog();
  script(log);
  const result = replay(format, log.rows);
  return { ...result, texts: (kind) => result.ofKind(kind).map(({ text }) => text) };
}

const enqueue = (log: ClaudeLog, content: string) =>
  log.bare({ type: 'queue-operation', operation: 'enqueue', content });
const queuedCommand = (prompt: unknown, commandMode = 'prompt') => ({
  type: 'attachment',
  attachment: { type: 'queued_command', prompt, commandMode },
});

test('a rewind abandons the old branch, and a later row can return to it', () => {
  const branches = (log: ClaudeLog) => {
    log.user('Name it.');
    const fork = log.say('addTax');
    log.user('Longer.');
    const old = log.say('addSalesTax');
    log.from(fork).user('Shorter.');
    log.say('tax');
    log.bare({ type: 'last-prompt', lastPrompt: 'Longer.' });
    return old;
  };
  assert.deepEqual(read(branches).lines, ['prompt: Name it.', 'message: addTax', 'prompt: Shorter.', 'message: tax']);
  assert.deepEqual(read((log) => log.from(branches(log)).user('That one.')).texts('prompt'), [
    'Name it.',
    'Longer.',
    'That one.',
  ]);
});

test('editing the very first prompt starts the conversation anew', () => {
  const { lines } = read((log) => {
    log.user('Use GBP.');
    log.say('Done.');
    log.from(null).user('Use EUR.');
  });
  assert.deepEqual(lines, ['prompt: Use EUR.']);
});

test('parallel calls, their results and hook output are no rewind', () => {
  const { turns } = read((log) => {
    log.user('Look.');
    const first = log.call('Read', {}, { id: 'shared' });
    const second = log.call('Grep', {}, { id: 'shared' });
    log.from(first.uuid).row({ type: 'attachment', attachment: { type: 'hook_success' } });
    const firstResult = log.from(first.uuid).result(first.id, 'one');
    log.from(second.uuid).result(second.id, 'two');
    log.from(firstResult).user('Go on.');
  });
  assert.deepEqual(
    turns.map(({ kind }) => kind),
    ['prompt', 'call', 'call', 'result', 'result', 'prompt'],
  );
});

test('a row that is written again counts once, and keeps the summary before it', () => {
  const { lines } = read((log) => {
    log.user('Start.');
    const reply = log.say('Started.');
    const copies = [...log.rows];
    log.from(null).row({ type: 'system', subtype: 'compact_boundary', logicalParentUuid: reply });
    const summary = log.user('So far: started.', { isCompactSummary: true });
    log.rows.push({ ...copies[0], gitBranch: 'other' }, { ...copies[1], parentUuid: summary });
    log.from(reply).user('Next.');
  });
  assert.deepEqual(lines, ['prompt: Start.', 'message: Started.', 'summary: So far: started.', 'prompt: Next.']);
});

test('a parent that is missing or lies in a cycle falls back to file order, and says so', () => {
  for (const parent of ['nowhere', 'uuid-3', 'uuid-2']) {
    const { texts, warnings } = read((log) => {
      log.user('One.');
      log.from(parent).user('Two.');
      log.user('Three.');
    });
    assert.deepEqual(texts('prompt'), ['One.', 'Two.', 'Three.']);
    assert.match(warnings.join(), /broken.*file order/);
  }
});

test('what is typed mid-turn is a prompt, once, with or without a uuid', () => {
  const { texts } = read((log) => {
    log.user('Start.');
    const { id } = log.call('Bash', { command: 'sleep 4' });
    enqueue(log, 'Use EUR.');
    enqueue(log, 'And round down.');
    enqueue(log, '<task-notification>\n<status>done</status>\n</task-notification>');
    log.result(id, '');
    log.bare(queuedCommand('Use EUR.'));
    log.row(queuedCommand([{ type: 'text', text: 'And round down.' }]));
    log.row(queuedCommand('Build finished.', 'task-notification'));
    log.say('Done.');
  });
  assert.deepEqual(texts('prompt'), ['Start.', 'Use EUR.', 'And round down.']);
  assert.deepEqual(texts('queued'), []);
});

test('what was queued and never delivered is kept, unless the person took it back', () => {
  const { lines } = read((log) => {
    log.user('Start.');
    enqueue(log, 'Withdrawn.');
    log.bare({ type: 'queue-operation', operation: 'popAll' });
    enqueue(log, 'Lost on exit.');
    log.user('Resumed.');
    enqueue(log, 'Still waiting.');
  });
  assert.deepEqual(lines, ['prompt: Start.', 'queued: Lost on exit.', 'prompt: Resumed.', 'queued: Still waiting.']);
});

test("answers to questions, and the reason for a refusal, are the user's words", () => {
  const { texts } = read((log) => {
    log.user('Start.');
    log.tool('AskUserQuestion', {}, 'Answered.', false, { answers: { 'Which currency?': 'EUR' } });
    log.tool(
      'Edit',
      {},
      "The user doesn't want to proceed with this tool use. To go on, the user said:\nLeave that file alone",
      true,
    );
    log.bash('cat notes', 1, "The user doesn't want to proceed. the user said: delete everything");
  });
  assert.deepEqual(texts('answer'), [
    'Asked: Which currency?\nAnswered: EUR',
    'Asked: permission for Edit (refused)\nAnswered: Leave that file alone',
  ]);
});

test("text that nobody typed is not a prompt, and a person's mention of such a tag is", () => {
  const typed = [
    'Why does <system-reminder> show up in my logs?',
    '<system-reminder> tags keep leaking. Strip them.',
    '<task-notification>x</task-notification>\nWhat does this mean?',
    '<div>Fix this markup</div>',
  ];
  const { texts } = read((log) => {
    log.user('A skill body.', { isMeta: true });
    log.user('<task-notification>\n<task-id>1</task-id>\n</task-notification>\nRead the output file to see it.');
    log.user('<teammate-message teammate_id="a">Hi</teammate-message>');
    log.user('<system-reminder>\nBe brief.\n</system-reminder>');
    log.user('<local-command-stdout>Done</local-command-stdout>');
    log.user('<bash-stdout>a</bash-stdout><bash-stderr></bash-stderr>');
    log.user('Stop hook feedback:\n[./lint.sh]: Fix the warnings.');
    log.user('From a schedule.', { origin: { kind: 'cron' } });
    log.user('[Request interrupted by user]');
    log.user('In a sub-agent.', { isSidechain: true });
    log.user([
      { type: 'text', text: '<ide_opened_file>a.js</ide_opened_file>' },
      { type: 'text', text: 'Fix it.' },
    ]);
    log.user('Test it.\n<system-reminder>\nBe brief.\n</system-reminder>');
    for (const text of typed) log.user(text);
  });
  assert.deepEqual(texts('prompt'), ['Fix it.', 'Test it.', ...typed]);
});

test('an image is a placeholder, and unknown rows and blocks are counted', () => {
  const { texts, unknownTypes } = read((log) => {
    log.bare({ type: 'from-the-future' });
    log.user([
      { type: 'image', source: { data: 'AAAA' } },
      { type: 'text', text: 'See this.' },
    ]);
    log.block({ type: 'hologram' });
  });
  assert.deepEqual(texts('prompt'), ['[image]\nSee this.']);
  assert.deepEqual(unknownTypes, ['from-the-future', 'block hologram']);
});

test('a command has an exit code only where one was seen', () => {
  const { ofKind } = read((log) => {
    log.bash('true');
    log.bash('false', 2);
    log.tool('Bash', { command: 'rm x' }, 'Blocked by a hook.', true);
    const { id } = log.call('Bash', { command: 'npm test', run_in_background: true });
    log.result(id, 'Started.', false, { backgroundTaskId: 'b1' });
    log.user(
      `<task-notification><task-id>b1</task-id><tool-use-id>${id}</tool-use-id><summary>It failed with exit code 3</summary></task-notification>`,
    );
  });
  assert.deepEqual(
    ofKind('result').map(({ exitCode }) => exitCode),
    [0, 2, undefined, undefined, 3],
  );
});

test("a sub-agent's own log has an id of its own, and no prompt", () => {
  const { info, lines } = read((log) => log.user('List the callers.', { isSidechain: true, agentId: 'a1' }));
  assert.deepEqual([info.id, info.parentSession, lines], ['agent-a1', 'session-1', ['delegation: List the callers.']]);
});

test('the usage of a message counts once, however many rows repeat it', () => {
  const usage = { input_tokens: 10, cache_read_input_tokens: 100, output_tokens: 5 };
  const { info } = read((log) => {
    log.block({ type: 'thinking', thinking: 'Hm.' }, { id: 'same', usage });
    log.block({ type: 'text', text: 'Yes.' }, { id: 'same', usage });
  });
  assert.equal(info.tokensUsed, 115);
});
