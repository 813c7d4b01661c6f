import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { jsonLines } from '../../support/claude-log.ts';
import { createProject, GOAL, ordinaryWork, RULE, timesIn } from '../project.ts';

const DRY_RUN = ['--to', 'codex', '--native', '--dry-run', '--json'];

test('--no-launch prints the new id and the command that resumes it, and leaves the source alone', (t) => {
  const project = createProject(t);
  project.install('codex');
  const source = fs.readFileSync(project.source);

  const [id, command = ''] = project.carryOn('aaaa', '--to', 'codex', '--native', '--no-launch').stdout.split('\n');

  assert.deepEqual(project.starts(), []);
  assert.deepEqual(project.paste(command).args, ['resume', id]);
  const [listed] = project.succeed('sessions', '--harness', 'codex', '--json').json();
  assert.deepEqual([listed.id, listed.title], [id, `Continuation: ${GOAL}`]);
  assert.notEqual(project.carryOn('aaaa', '--to', 'codex', '--native', '--json').json().sessionId, id);
  assert.deepEqual(fs.readFileSync(project.source), source);
});

test('a long session keeps to the budget, the brief stands in for the rest, and the rules still go on', (t) => {
  const project = createProject(t, (log) => {
    ordinaryWork(log);
    for (let step = 0; step < 100; step++) log.bash(`step ${step}`, 0, '🙂'.repeat(9000));
    log.block({ type: 'thinking', thinking: 'A private thought.', signature: 'signed' });
    log.say('The last word.');
  });

  const { messages } = project.carryOn(...DRY_RUN).json();

  const [opening, ...history] = messages;
  const replayed = JSON.stringify(history);
  assert.ok(opening.text.includes(RULE));
  assert.match(opening.text, /stands in for \d+ earlier turns/);
  assert.ok(replayed.length > 100_000 && replayed.length < 130_000, `${replayed.length}`);
  assert.ok(replayed.includes('step 99') && replayed.includes('The last word.'));
  assert.doesNotMatch(replayed, /private thought|step 0"|\\ud[89a-f]/);

  const written = project.carryOn('--to', 'codex', '--native', '--json');
  assert.match(written.stderr, /the budget is 120,000 characters/);
  const onward = project.carryOn(written.json().sessionId).stdout;
  assert.deepEqual([timesIn(onward, GOAL), timesIn(onward, RULE)], [1, 1]);
});

test('a call is paired only with its own result, and anything else becomes text', (t) => {
  const project = createProject(t);
  const call = (text: string, callId?: string) => ({ kind: 'tool_call', tool: 'mcp.run/it', callId, text });
  const result = (text: string, callId?: string) => ({ kind: 'tool_result', callId, text });
  project.build(
    jsonLines([
      { session: 's1', role: 'user', text: GOAL },
      ...[call('one', 'a'), call('two', 'b'), result('of two', 'b'), result('of one', 'a')],
      ...[call('unanswered', 'c'), call('again', 'c'), result('of again', 'c'), result('orphan', 'z')],
      ...[call('lone'), result('of lone'), call('first'), call('second'), result('of either')],
      { role: 'user', text: RULE },
    ]),
  );

  const { messages } = project.carryOn('s1', ...DRY_RUN).json();

  assert.deepEqual(
    messages.map(({ role }) => role),
    ['user', 'assistant', 'user', 'assistant', 'user', 'assistant'],
  );
  const tools = messages[3].steps.filter(({ type }) => type === 'tool');
  assert.deepEqual(
    tools.map(({ input, output }) => [input.input, output]),
    ['one', 'two', 'again', 'lone'].map((name) => [name, `of ${name}`]),
  );
  assert.equal(new Set(tools.map(({ callId }) => callId)).size, 4);
  assert.equal(tools[0].name, 'mcp_run_it');
  const texts = messages[3].steps.flatMap(({ text }) => text?.replace(/^\[.*?\] /, '') ?? []);
  assert.deepEqual(texts, ['unanswered', 'orphan', 'first', 'second', 'of either']);
});
