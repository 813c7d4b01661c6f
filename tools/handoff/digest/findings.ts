// What the agent and its sub-agents reported. These are claims.
import { cutMiddle } from '../../lib/text/budget.ts';
import type { Finding, Said } from '../payload.ts';
import { statesAFinding } from '../prose/findings.ts';
import type { NumberedTurn } from '../store/timeline.ts';

const MAX_FINDINGS = 80;
const MAX_LENGTH = 8000;
/** A shorter reply only acknowledges, unless it names a cause or a dead end. */
const SUBSTANTIAL_LENGTH = 140;
const MIN_LENGTH = 40;
/** A shorter remark only announces the next call. */
const MIN_REMARK_LENGTH = 120;
const REMARKS_KEPT = 4;

export interface Findings {
  kept: (Finding & { readonly namesACause: boolean })[];
  omitted: number;
  /** The latest reply. Only the next turn shows whether it ended the agent's turn. */
  pending: Pick<NumberedTurn, 'seq' | 'text' | 'ending'> | undefined;
  /** The latest remarks of the turn under way. They are all that tells of it if it is never finished. */
  remarks?: Said[];
}

export function followFindings(findings: Findings, turn: NumberedTurn): void {
  const { seq, kind, text, ending, report } = turn;
  if (kind === 'call') settlePending(findings, 'remark');
  else if (kind === 'message' || turn.class === 'USER') settlePending(findings, 'reply');
  if (kind === 'message') findings.pending = { seq, text, ending };
  if (report) add(findings, { seq, kind: 'report', task: report.task ?? null, text: report.text ?? text });
}

export function finalFindings(findings: Findings): Finding[] {
  settlePending(findings, 'reply');
  thin(findings);
  // "The issue is the import. Let me fix it:" is of no use once its turn has ended.
  const lastReply = findings.kept.findLast(({ kind }) => kind === 'reply')?.seq ?? 0;
  const isSpent = ({ kind, seq, text }: Finding): boolean =>
    kind === 'remark' && seq < lastReply && text.length < MIN_REMARK_LENGTH && text.trimEnd().endsWith(':');
  const kept = findings.kept.map(({ namesACause, ...finding }) => finding).filter((finding) => !isSpent(finding));
  const remarks = (findings.remarks ?? [])
    .filter((remark) => !kept.some(({ seq }) => seq === remark.seq))
    .map(({ seq, text }): Finding => ({ seq, text: withinLimit(text), kind: 'remark', task: null }));
  return [...kept, ...remarks].sort((one, other) => one.seq - other.seq);
}

/**
 * `guess` is what the next turn suggests that the pending reply was. If the harness marked it as a remark, that wins.
 */
function settlePending(findings: Findings, guess: 'reply' | 'remark'): void {
  if (!findings.pending) return;
  const { seq, text, ending } = findings.pending;
  findings.pending = undefined;
  const kind = ending === 'mid_turn' ? 'remark' : guess;
  if (kind === 'reply') findings.remarks = undefined;
  else if (text.length >= MIN_REMARK_LENGTH) noteRemark(findings, { seq, text });
  if (text.length >= MIN_LENGTH) add(findings, { seq, text, kind, task: null });
}

function noteRemark(findings: Findings, remark: Said): void {
  findings.remarks ??= [];
  if (findings.remarks.push(remark) > REMARKS_KEPT) findings.remarks.shift();
}

function withinLimit(text: string): string {
  return cutMiddle(text, MAX_LENGTH, 'characters').text;
}

function add(findings: Findings, finding: Finding): void {
  const text = withinLimit(finding.text);
  const namesACause = statesAFinding(text);
  const isSubstantial = finding.kind === 'report' || (finding.kind === 'reply' && text.length >= SUBSTANTIAL_LENGTH);
  if (!(namesACause || isSubstantial) || findings.kept.some((earlier) => earlier.text === text)) return;
  if (findings.kept.push({ ...finding, text, namesACause }) >= 2 * MAX_FINDINGS) thin(findings);
}

/** The newest half stays, and of the older ones those that name a cause. */
function thin(findings: Findings): void {
  const { kept } = findings;
  if (kept.length <= MAX_FINDINGS) return;
  const older = kept.slice(0, -MAX_FINDINGS / 2);
  const byWorth = [
    ...older.filter(({ namesACause }) => !namesACause),
    ...older.filter(({ namesACause }) => namesACause),
  ];
  const dropped = new Set(byWorth.slice(0, -MAX_FINDINGS / 2));
  findings.kept = kept.filter((finding) => !dropped.has(finding));
  findings.omitted += dropped.size;
}
