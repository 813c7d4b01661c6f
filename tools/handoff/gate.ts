import type { Home } from '../lib/handoff-root.ts';
import { oneLine } from '../lib/printable.ts';
import { payloadUnderConfig } from './build/current-payload.ts';
import type { Payload } from './payload.ts';
import type { Located } from './store/locate.ts';
import { verifyFolder } from './store/verify.ts';
import { withView } from './store/view.ts';

export interface Objection {
  readonly code: 'seal_broken' | 'todo_open' | 'check_failed' | 'no_check_passed';
  readonly message: string;
  readonly seq: number | null;
}

export interface GateResult {
  readonly id: string;
  readonly ok: boolean;
  readonly reasons: readonly Objection[];
}

/** Checks a claim of "done" against the record. */
export function gateHandoff(home: Home, located: Located): GateResult {
  const seal = verifyFolder(located);
  const reasons: Objection[] = seal.ok
    ? objectionsTo(withView(located.folder, (view) => payloadUnderConfig(home, view)))
    : [{ code: 'seal_broken', message: `The seal is broken: ${seal.file}: ${seal.reason}.`, seq: seal.record }];
  return { id: seal.id, ok: reasons.length === 0, reasons };
}

function objectionsTo(payload: Payload): Objection[] {
  const { todos, checks } = payload;
  const open = todos.filter(({ status, inherited }) => status !== 'completed' && !inherited);
  const failed = checks.filter(({ result }) => result === 'failed');
  const isProven = checks.some(({ result, editedAfter }) => result === 'passed' && !editedAfter);
  return [
    ...open.map(
      ({ seq, text }): Objection => ({
        code: 'todo_open',
        seq,
        message: `A todo is open: ${oneLine(text)} (#${seq}).`,
      }),
    ),
    ...failed.map(({ seq, check, exitCode }): Objection => {
      return {
        code: 'check_failed',
        seq,
        message: `The last observed run of \`${oneLine(check)}\` failed${exitCode === null ? '' : ` with exit ${exitCode}`} (#${seq}).`,
      };
    }),
    ...(isProven ? [] : [noProof(payload)]),
  ];
}

function noProof({ checks, lastCodeEdit }: Payload): Objection {
  const edited = lastCodeEdit?.path === '.' ? '' : `${oneLine(lastCodeEdit?.path ?? '')}, `;
  const missing = lastCodeEdit
    ? `No check passed after the last edit to code (${edited}#${lastCodeEdit.seq}).`
    : 'No check passed.';
  const unknown = checks.find(
    ({ result, editedAfter, rerunSeq }) => rerunSeq !== undefined || (result === 'unknown' && !editedAfter),
  );
  const hint = unknown
    ? ` The result of \`${oneLine(unknown.check)}\` at #${unknown.rerunSeq ?? unknown.seq} is unknown: its exit code was hidden or not recorded.`
    : '';
  return { code: 'no_check_passed', message: missing + hint, seq: lastCodeEdit?.seq ?? null };
}
