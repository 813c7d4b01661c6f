import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hooks } from '../../../tools/harnesses/qwen-code/hooks.ts';
import { program } from '../../../tools/harnesses/qwen-code/program.ts';

test('an API error that an older release reports as its answer is a failure', () => {
  const outcomeOf = (result: string) => {
    const stdout = JSON.stringify({ type: 'result', session_id: 's1', is_error: false, result });
    return program.readOutcome({ exitCode: 0, stdout, stderr: '' });
  };
  assert.deepEqual(outcomeOf('[API Error: 400 No.]'), { ok: false, sessionId: 's1', error: '[API Error: 400 No.]' });
  assert.equal(outcomeOf('The log says [API Error: 400 No.] twice.').ok, true);
});

test('a deferred call is judged as the tool that it names', () => {
  const actionOf = (name: string) => {
    const tool_input = { name, arguments: { notebook_path: 'a.ipynb' } };
    return hooks.readToolCall({ tool_name: 'tool_call', tool_input }).action;
  };
  assert.deepEqual(actionOf('notebook_edit'), { type: 'files', reads: [], writes: ['a.ipynb'] });
  assert.deepEqual(actionOf('mcp__db__drop'), { type: 'unknown' });
});
