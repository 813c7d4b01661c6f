import assert from 'node:assert/strict';
import { test } from 'node:test';
import { program } from '../../../tools/harnesses/copilot-cli/program.ts';
import { writeSession } from '../../../tools/harnesses/copilot-cli/write-session.ts';
import { NATIVE_MESSAGES } from '../../support/native-session.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { readStoredSessions, textsOf } from '../../support/stored-sessions.ts';

const says = (content: string, more = {}) => ({ type: 'assistant.message', data: { content }, ...more });
const result = (exitCode: number) => ({ type: 'result', sessionId: 's', exitCode });
const outcomeOf = (exitCode: number, ...events: object[]) =>
  program.readOutcome({ exitCode, stdout: events.map((event) => JSON.stringify(event)).join('\n'), stderr: '' });

test("the answer is the main agent's last message, and silence is a failure", () => {
  const error = { type: 'session.error', data: { message: '400 No.' } };
  const answered = outcomeOf(0, says('Mine.'), says('Not mine.', { agentId: 'child' }), result(0));
  assert.deepEqual(answered, { ok: true, sessionId: 's', text: 'Mine.' });
  assert.deepEqual(outcomeOf(1, says('Trying.'), error, result(1)), { ok: false, sessionId: 's', error: '400 No.' });
  assert.equal(outcomeOf(0, says('Cut short.')).ok, false);
});

test('a native session reads back with its title, its calls and their failures', async (t) => {
  const { cwd, surroundings } = createSandbox(t);
  const title = 'Continuation: "rounding" # 2';

  const { sessionId } = writeSession({ cwd, title, messages: NATIVE_MESSAGES }, surroundings);

  const [session] = await readStoredSessions('copilot-cli', surroundings);
  assert.ok(session);
  assert.deepEqual([session.id, session.cwd, session.title], [sessionId, cwd, title]);
  assert.equal(textsOf(session.turns, 'prompt').length, 2);
  assert.deepEqual(
    session.turns.filter(({ callId }) => callId).map(({ kind, callId, failed }) => `${kind} ${callId} ${failed}`),
    ['call c1 undefined', 'result c1 true', 'call c2 undefined', 'result c2 undefined'],
  );
});
