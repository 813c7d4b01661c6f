// The sub-agents of a session, each with the turn in which it reported.
import { shortTask } from '../../harnesses/reading/reports.ts';
import type { Report } from '../../transcript/turn.ts';
import type { SubagentReport } from '../payload.ts';
import type { NumberedTurn } from '../store/timeline.ts';

/** A turn that points at a sub-agent's log mostly comes within this many turns after its report. */
const TURNS_TO_ITS_REPORT = 2;
const MAX_REPORTS = 500;

interface Pointer extends SubagentReport {
  /** The start of its task, where the pointer's turn names it. */
  readonly task: string;
}

interface Reported extends Omit<Report, 'text'> {
  readonly seq: number;
}

export interface Subagents {
  readonly byId: Map<string, Pointer>;
  readonly reports: Reported[];
}

export function followSubagents({ byId, reports }: Subagents, { seq, text, subagent, report }: NumberedTurn): void {
  if (report && reports.push({ seq, task: report.task, agents: report.agents }) > MAX_REPORTS) reports.shift();
  if (!subagent) return;
  const { id, source = null, prompt = null, finalText = null, commands = [], filesChanged = [] } = subagent;
  byId.set(id, { seq, id, source, prompt, finalText, commands, filesChanged, task: shortTask(text) });
}

export function finalSubagents({ byId, reports }: Subagents): SubagentReport[] {
  return [...byId.values()].map((pointer) => {
    const { task, ...subagent } = pointer;
    const report = reportOf(pointer, reports);
    return report ? { ...subagent, reportSeq: report.seq } : subagent;
  });
}

/** By its id, by its task, or by its place. */
function reportOf({ id, seq, task }: Pointer, reports: readonly Reported[]): Reported | undefined {
  const possible = reports.filter((report) => !report.agents && report.seq >= seq - TURNS_TO_ITS_REPORT);
  return (
    reports.findLast(({ agents }) => agents?.includes(id)) ??
    possible.find((report) => report.task === task) ??
    possible.findLast((report) => report.seq <= seq && !(task && report.task))
  );
}
