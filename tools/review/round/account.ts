import type { CheckResult, Payload } from '../../handoff/payload.ts';
import { locateHandoff } from '../../handoff/store/locate.ts';
import { readPayload, withView } from '../../handoff/store/view.ts';
import { findHarness } from '../../harnesses/index.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { inlineCode } from '../../lib/markdown.ts';
import type { HarnessSession, Terms } from '../model/events.ts';

/** What the implementer's own session tells. Empty where there is no handoff. */
export interface Account {
  readonly handoff?: string;
  readonly session?: HarnessSession;
  readonly goal?: string;
  readonly verification: readonly string[];
  readonly openQuestions: readonly string[];
  readonly warnings: readonly string[];
}

export async function readAccount(
  home: Home,
  { handoff, developerSession }: Pick<Terms, 'handoff' | 'developerSession'>,
): Promise<Account> {
  if (handoff === undefined) return { session: developerSession, verification: [], openQuestions: [], warnings: [] };
  return accountFrom(withView(locateHandoff(home, handoff).folder, readPayload));
}

function accountFrom({ id, harness, goal, checks, todos, unanswered }: Payload): Account {
  const openTodos = todos.filter(({ status }) => status !== 'completed');
  return {
    handoff: id,
    session: findHarness(harness) && { harness, id },
    goal: goal ?? undefined,
    verification: checks.map(checkLine),
    openQuestions: [
      ...openTodos.map(({ text, seq }) => `The implementer left a todo open: ${text} (#${seq})`),
      ...unanswered.map(({ text, seq }) => `The user wrote this, and got no answer: ${text} (#${seq})`),
    ],
    warnings: [],
  };
}

function checkLine({ check, result, exitCode, editedAfter, seq }: CheckResult): string {
  const outcome = { passed: 'passed', failed: `FAILED with exit ${exitCode}`, unknown: 'ran, with an unknown result' }[
    result
  ];
  return `${inlineCode(check)} ${outcome} (#${seq})${editedAfter ? '; files were edited afterwards' : ''}`;
}
