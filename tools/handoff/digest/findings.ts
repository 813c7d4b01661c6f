// What the agent and its sub-agents reported. These are claims.
import { cutMiddle } from '../../lib/text/budget.ts';
import type { Finding } from '../payload.ts';
import { statesAFinding } from '../prose/findings.ts';
import type { NumberedTurn } from '../store/timeline.ts';

const MAX_FINDINGS = 80;
const MAX_LENGTH = 8000;
/** A shorter reply only acknowledges, unless it names a cause or a dead end. */
const SUBSTANTIAL_LENGTH = 140;
const MIN_LENGTH = 40;

export interface Findings {
  kept: (Finding & { readonly namesACause: boolean })[];
  omitted: number;
  /** The latest reply. Only the next turn shows whether it ended the agent's turn. */
  pending: Pick<NumberedTurn, 'seq' | 'text'> | undefined;
}

export function followFindings(findings: Findings, turn: NumberedTurn): void {
  const { seq, kind, text, report } = turn;
  if (kind === 'call') settlePending(findings, 'remark');
  else if (kind === 'message' || turn.class === 'USER') settlePending(findings, 'reply');
  if (kind === 'message') findings.pending = { seq, text };
  if (report) add(findings, { seq, kind: 'report', task: report.task ?? null, text: report.text ?? text });
}

export function finalFindings(findings: Findings): Finding[] {
  settlePending(findings, 'reply');
  thin(findings);
  return findings.kept.map(({ namesACause, ...finding }) => finding);
}

function settlePending(findings: Findings, kind: 'reply' | 'remark'): void {
  const { pending } = findings;
  findings.pending = undefined;
  if (pending && pending.text.length >= MIN_LENGTH) add(findings, { ...pending, kind, task: null });
}

function add(findings: Findings, finding: Finding): void {
  const text = cutMiddle(finding.text, MAX_LENGTH, 'characters').text;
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
