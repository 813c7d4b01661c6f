import { addTurn, emptyDigest } from '../../../tools/handoff/digest/digest.ts';
import { toPayload } from '../../../tools/handoff/digest/to-payload.ts';
import { workContext } from '../../../tools/handoff/digest/work-context.ts';
import { objectionsTo } from '../../../tools/handoff/gate.ts';
import { CLASS_OF_KIND, type Turn } from '../../../tools/transcript/turn.ts';

let calls = 0;

/** A command and its result. `null` is an exit code that was not recorded. */
export function ran(command: string, exitCode: number | null = 0, output = '', facts = {}): Turn[] {
  const callId = `call-${++calls}`;
  return [
    { kind: 'call', callId, command, text: '', ...facts },
    { kind: 'result', callId, exitCode: exitCode ?? undefined, failed: exitCode ? true : undefined, text: output },
  ];
}

export function edited(file: string, input = {}): Turn[] {
  const callId = `call-${++calls}`;
  return [
    { kind: 'call', callId, files: [file], text: JSON.stringify(input) },
    { kind: 'result', callId, text: 'ok' },
  ];
}

/** The payload of these turns, without a store. */
export function fold(...turns: (Turn | Turn[])[]) {
  const digest = emptyDigest();
  const context = workContext('/repo', []);
  for (const [index, turn] of turns.flat().entries()) {
    addTurn(digest, { ...turn, class: CLASS_OF_KIND[turn.kind], seq: index + 1 }, context);
  }
  return toPayload(
    digest,
    { id: 'case', project: 'repo', info: { cwd: '/repo' }, goal: undefined, warnings: [] },
    context,
  );
}

/** Such as `failed npm test`, in the payload's order. */
export const standings = (...turns: (Turn | Turn[])[]) =>
  fold(...turns).checks.map(({ result, check }) => `${result} ${check}`);

export const passesTheGate = (...turns: (Turn | Turn[])[]) => objectionsTo(fold(...turns), []).length === 0;

export const GO_PASS = 'ok  \torchard/cart\t0.2s\nok  \torchard/tally\t(cached)';
export const GO_FAIL = '--- FAIL: TestTally (0.00s)\nFAIL\nFAIL\torchard/tally\t0.2s\nFAIL';
export const PYTEST_PASS = '============ 41 passed in 2.10s ============';
export const PYTEST_FAIL =
  'FAILED tests/test_a.py::test_b - assert 1 == 2\n======= 1 failed, 40 passed in 2.10s =======';
export const VITEST_PASS = ' Test Files  4 passed (4)\n      Tests  37 passed (37)';
export const VITEST_FAIL = ' Test Files  1 failed | 3 passed (4)\n      Tests  1 failed | 36 passed (37)';
export const GO_LINT_FAIL = 'cart/cart.go:12:6: func sum is unused (unused)\n1 issues:\n* unused: 1';
