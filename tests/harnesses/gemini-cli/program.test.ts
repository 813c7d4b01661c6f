import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hooks } from '../../../tools/harnesses/gemini-cli/hooks.ts';
import { program } from '../../../tools/harnesses/gemini-cli/program.ts';

const INIT = { type: 'init', session_id: 's1' };
const SUCCESS = { type: 'result', status: 'success' };
const says = (content: string) => ({ type: 'message', role: 'assistant', content });
const outcomeOf = (...events: object[]) =>
  program.readOutcome({ exitCode: 0, stderr: '', stdout: events.map((event) => JSON.stringify(event)).join('\n') });
const actionOf = (tool_name: string, tool_input: object) => hooks.readToolCall({ tool_name, tool_input }).action;

test('the answer is what the model said after its last call', () => {
  const outcome = outcomeOf(INIT, says('Looking.'), { type: 'tool_result' }, says('All '), says('good.'), SUCCESS);
  assert.deepEqual(outcome, { ok: true, sessionId: 's1', text: 'All good.' });
});

test('exit code 0 is no success without a result, or after an error with no answer', () => {
  assert.equal(outcomeOf(INIT, says('Running it.'), { type: 'tool_use' }).ok, false);
  const looped = outcomeOf(INIT, { type: 'error', message: 'Loop detected' }, SUCCESS);
  assert.deepEqual(looped, { ok: false, sessionId: 's1', error: 'Loop detected' });
});

test('a command is judged in the folder that the call names', () => {
  const action = actionOf('run_shell_command', { command: 'rm a', dir_path: 'my dir' });
  assert.deepEqual(action, { type: 'shell', command: "cd -- 'my dir' && rm a" });
});

test('every pattern of a read of many files is judged', () => {
  const action = actionOf('read_many_files', { include: ['src/**/*.ts', '/etc/*.conf'] });
  assert.deepEqual(action, { type: 'files', reads: ['./src/', '/etc/'], writes: [] });
});

test('a question becomes a denial', () => {
  assert.deepEqual(hooks.objection('ask', 'Why.'), { decision: 'deny', reason: 'Why.' });
});
