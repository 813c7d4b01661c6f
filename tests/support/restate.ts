import assert from 'node:assert/strict';
import type { TranscriptFormat } from '../../tools/transcript/format.ts';
import type { SessionInfo, Turn } from '../../tools/transcript/turn.ts';

/** What a format makes of stored turns. It fails unless restating the outcome once more changes nothing. */
export function restate(format: TranscriptFormat, stored: readonly Turn[], info: SessionInfo = {}) {
  const once = (turns: readonly Turn[]) => {
    const restater = format.createRestater?.(info);
    assert.ok(restater);
    return turns.flatMap((turn) => restater(turn));
  };
  const restated = once(stored);
  assert.deepEqual(once(restated), restated, 'Restating a second time changed something.');
  return restated;
}

/** A call and its result as the first release stored them. */
export function storedCall(
  callId: string,
  tool: string,
  input: Record<string, unknown>,
  text: string,
  facts = {},
): Turn[] {
  const command = typeof input.command === 'string' ? { command: input.command } : {};
  return [
    { kind: 'call', tool, callId, text: JSON.stringify(input), ...command },
    { kind: 'result', callId, text, ...facts },
  ];
}

/** Each result that is about the command of this call, as `state: text`. */
export function piecesOf(turns: readonly Turn[], id: string) {
  const pieces = turns.filter(({ kind, callId, outputOf }) => kind === 'result' && (outputOf ?? callId) === id);
  return pieces.map(({ running, failed, exitCode, text }) => {
    const state = [running && 'running', failed && 'failed', exitCode !== undefined && `exit ${exitCode}`];
    return `${state.filter(Boolean).join(' ') || 'ended'}: ${text}`;
  });
}

/** The plans, and each report as `task: text`. It fails unless restating keeps them, and gives them to turns without. */
export function plansAndReports(format: TranscriptFormat, turns: readonly Turn[]) {
  const factsOf = (some: readonly Turn[]) => ({
    plans: some.flatMap(({ plan }) => plan ?? []),
    reports: some.flatMap(({ report, text }) => (report ? `${report.task}: ${report.text ?? text}` : [])),
  });
  const without = turns.map(({ plan, report, ...turn }) => turn);
  assert.deepEqual(restate(format, turns), turns);
  assert.deepEqual(factsOf(restate(format, without)), factsOf(turns));
  return factsOf(turns);
}
