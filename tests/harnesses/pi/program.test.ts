import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program } from '../../../tools/harnesses/pi/program.ts';

const endOfRun = (reply: object) => ({ type: 'agent_end', messages: [{ role: 'assistant', ...reply }] });
const outcomeOf = (...events: object[]) => {
  const lines = [{ type: 'session', id: 's1' }, ...events].map((event) => JSON.stringify(event));
  return program.readOutcome({ exitCode: 0, stderr: '', stdout: lines.join('\n') });
};

const FAILED = endOfRun({ stopReason: 'error', errorMessage: 'Overloaded.' });

test('exit code 0 is no success after an API error, a cut answer or none', () => {
  assert.deepEqual(outcomeOf(FAILED), { ok: false, sessionId: 's1', error: 'Overloaded.' });
  assert.equal(outcomeOf(endOfRun({ stopReason: 'length', content: 'The first half' })).ok, false);
  assert.equal(outcomeOf().ok, false);
});

test('a retry that worked is a success, without its reasoning', () => {
  const content = [
    { type: 'thinking', thinking: 'Hm.' },
    { type: 'text', text: 'Done.' },
  ];
  const outcome = outcomeOf(FAILED, endOfRun({ stopReason: 'stop', content }));
  assert.deepEqual(outcome, { ok: true, sessionId: 's1', text: 'Done.' });
});
