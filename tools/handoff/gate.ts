import type { Home } from '../lib/handoff-root.ts';
import { cureSentence } from '../lib/seal/seal.ts';
import { oneLine } from '../lib/text/printable.ts';
import { count } from '../lib/text/wording.ts';
import { payloadUnderConfig, restatingFormat } from './build/current-payload.ts';
import type { CheckKind } from './checks/output/tool-report.ts';
import type { CheckResult, Payload, TodoItem } from './payload.ts';
import type { Located } from './store/locate.ts';
import { lossNotice, type TimelineLoss } from './store/loss.ts';
import { type Verification, verifyFolder } from './store/verify.ts';
import { withView } from './store/view.ts';

export interface Objection {
  readonly code:
    | 'seal_broken'
    | 'turns_lost'
    | 'todo_open'
    | 'check_failed'
    | 'no_check_passed'
    | 'required_check_missing';
  readonly message: string;
  readonly seq: number | null;
}

export interface GateResult {
  readonly id: string;
  readonly ok: boolean;
  readonly reasons: readonly Objection[];
  /** Only on a handoff that damage has left incomplete. Abandoned turns alone are no reason to object. */
  readonly loss?: TimelineLoss;
}

/** Checks a claim of "done" against the record. Each `required` kind of check needs a fresh pass of its own. */
export async function gateHandoff(
  home: Home,
  located: Located,
  required: readonly CheckKind[] = [],
): Promise<GateResult> {
  const seal = verifyFolder(located);
  const format = seal.ok ? await restatingFormat(located.folder) : undefined;
  const reasons: Objection[] = seal.ok
    ? objectionsTo(
        withView(located.folder, (view) => payloadUnderConfig(home, view, format)),
        required,
      )
    : [brokenSeal(seal)];
  return { id: seal.id, ok: reasons.length === 0, reasons, ...(seal.ok && seal.loss && { loss: seal.loss }) };
}

export function objectionsTo(payload: Payload, required: readonly CheckKind[]): Objection[] {
  const { todos, checks, omitted, loss } = payload;
  const open = todos.filter((todo) => isOpen(todo) && isCounted(todo));
  const fresh = checks.filter(({ result, editedAfter }) => result === 'passed' && !editedAfter);
  const lacking = required.filter((kind) => !fresh.some(({ kinds }) => kinds.includes(kind)));
  return [
    ...(loss?.isInConversation ? [lostTurns(loss)] : []),
    ...open.map(({ seq, text }): Objection => {
      return { code: 'todo_open', seq, message: `A todo is open: ${oneLine(text)} (#${seq}).` };
    }),
    ...checks.filter(({ result }) => result === 'failed').map(failure),
    ...(omitted.failedChecks > 0 ? [untrackedFailures(omitted.failedChecks)] : []),
    ...(fresh.length === 0 ? [noProof(payload, undefined)] : []),
    ...lacking.map((kind) => noProof(payload, kind)),
  ];
}

/** The open todos that are no objection. */
export function uncountedTodos({ todos }: Payload): TodoItem[] {
  return todos.filter((todo) => isOpen(todo) && !isCounted(todo));
}

function isOpen({ status }: TodoItem): boolean {
  return status !== 'completed';
}

/** A todo that this session had no way to tick off may well be done, so it is no objection. */
function isCounted({ inherited, frozen }: TodoItem): boolean {
  return !inherited && !frozen;
}

function brokenSeal({ file, reason, record, cure }: Extract<Verification, { ok: false }>): Objection {
  const message = `The seal is broken: ${file}: ${reason}.${cure ? ` ${cureSentence(cure)}` : ''}`;
  return { code: 'seal_broken', message, seq: record };
}

/** A lost turn may have been an edit, a failed check or an open todo. */
function lostTurns(loss: TimelineLoss): Objection {
  const [first = null] = [...loss.missing, ...loss.unproven][0] ?? [];
  return { code: 'turns_lost', message: lossNotice(loss), seq: first };
}

function failure({ seq, check, exitCode, readFromOutput, summary }: CheckResult): Objection {
  const how = readFromOutput ? ', by its output' : exitCode === null ? '' : ` with exit ${exitCode}`;
  const words = summary === null ? '' : `: ${oneLine(summary).replace(/\.$/, '')}`;
  const message = `The last observed run of \`${oneLine(check)}\` failed${how} (#${seq})${words}.`;
  return { code: 'check_failed', seq, message };
}

function untrackedFailures(amount: number): Objection {
  const message = `${count(amount, 'more run')} failed, among too many to follow. "handoff show ID --tools" prints them.`;
  return { code: 'check_failed', seq: null, message };
}

function noProof({ checks, lastCodeEdit }: Payload, kind: CheckKind | undefined): Objection {
  const edited = lastCodeEdit?.path === '.' ? '' : `${oneLine(lastCodeEdit?.path ?? '')}, `;
  const since = lastCodeEdit ? ` after the last edit to code (${edited}#${lastCodeEdit.seq})` : '';
  const unknown = checks
    .filter(({ kinds }) => kind === undefined || kinds.includes(kind))
    .find(({ result, editedAfter, rerunSeq }) => rerunSeq !== undefined || (result === 'unknown' && !editedAfter));
  const hint = unknown
    ? ` The result of \`${oneLine(unknown.check)}\` at #${unknown.rerunSeq ?? unknown.seq} is unknown: its exit code was hidden or not recorded.`
    : '';
  return {
    code: kind === undefined ? 'no_check_passed' : 'required_check_missing',
    message: `No ${kind === undefined ? '' : `${kind} `}check passed${since}.${hint}`,
    seq: lastCodeEdit?.seq ?? null,
  };
}
