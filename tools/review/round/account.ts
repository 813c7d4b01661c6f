import { currentPayload } from '../../handoff/build/current-payload.ts';
import { findSubject, refresh, type Subject } from '../../handoff/continuation/refresh.ts';
import { summarise } from '../../handoff/continuation/summary.ts';
import type { CheckResult, Payload } from '../../handoff/payload.ts';
import { identityOf } from '../../handoff/sessions/discover.ts';
import { harnessesAround } from '../../handoff/sessions/select.ts';
import { unqualifiedId } from '../../handoff/store/names.ts';
import { wasRemoved } from '../../handoff/store/namesakes.ts';
import { withView } from '../../handoff/store/view.ts';
import { findHarness } from '../../harnesses/index.ts';
import { asKitError, messageOf } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import type { HarnessSession } from '../model/events.ts';

/** What the implementer's own session tells. Empty where there is no handoff. */
export interface Account {
  readonly handoff?: string;
  readonly folder?: string;
  readonly summary?: string;
  readonly session?: HarnessSession;
  readonly goal?: string;
  readonly verification: readonly string[];
  readonly openQuestions: readonly string[];
  readonly warnings: readonly string[];
}

/** The account of a handoff or session that the user named, brought up to date. It throws if there is none. */
export async function readAccount(home: Home, reference: string): Promise<Account> {
  const warnings: string[] = [];
  return accountOf(home, await findSubject(home, reference, (warning) => warnings.push(warning)), warnings);
}

/** The same for a reference that we hold, or with none for the calling session. A round goes on without it. */
export async function tryReadAccount(home: Home, reference: string | undefined): Promise<Account> {
  const warnings: string[] = [];
  const empty = { verification: [], openQuestions: [], warnings };
  if (reference === undefined && harnessesAround(home).length === 0) return empty;
  try {
    const subject = await findSubject(home, reference, (warning) => warnings.push(warning));
    const isUnwanted = !subject.handoff && subject.session && wasRemoved(home, identityOf(subject.session));
    return isUnwanted ? empty : await accountOf(home, subject, warnings);
  } catch (error) {
    if (!asKitError(error)) throw error;
    return { ...empty, warnings: [`The brief goes without the implementer's session. ${messageOf(error)}`] };
  }
}

/** Adds the one summary call that `handoff continue --summarize` makes. If that fails, it adds a warning. */
export async function withSummary(home: Home, account: Account): Promise<Account> {
  if (account.folder === undefined) return account;
  const summary = await summarise(home, account.folder);
  return summary.ok
    ? { ...account, summary: summary.text }
    : { ...account, warnings: [...account.warnings, summary.warning] };
}

async function accountOf(home: Home, subject: Subject, warnings: string[]): Promise<Account> {
  // A review must write under the root anyway, so the handoff is not built elsewhere where the root is read-only.
  const folder = await refresh(
    home,
    subject,
    () => home.root,
    (warning) => warnings.push(warning),
  );
  return { ...accountFrom(withView(folder, currentPayload)), folder, warnings };
}

function accountFrom({ id, harness, goal, checks, todos, unanswered }: Payload): Omit<Account, 'warnings'> {
  const openTodos = todos.filter(({ status }) => status !== 'completed');
  return {
    handoff: id,
    session: findHarness(harness) && { harness, id: unqualifiedId(harness, id) },
    goal: goal ?? undefined,
    verification: checks.map(checkLine),
    openQuestions: [
      ...openTodos.map(({ text, seq }) => `The implementer left a todo open: ${text} (#${seq})`),
      ...unanswered.map(({ text, seq }) => `The user wrote this, and got no answer: ${text} (#${seq})`),
    ],
  };
}

function checkLine({ check, result, exitCode, editedAfter, seq }: CheckResult): string {
  const outcome = { passed: 'passed', failed: `FAILED with exit ${exitCode}`, unknown: 'ran, with an unknown result' }[
    result
  ];
  return `${inlineCode(check)} ${outcome} (#${seq})${editedAfter ? '; files were edited afterwards' : ''}`;
}
