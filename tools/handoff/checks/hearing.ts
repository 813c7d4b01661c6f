// All the evidence about the checks of one command line, sorted by the check that it is about.
import { type Facts, holds, isReachable, NO_FACTS, UNREACHABLE } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';
import { sourcesOf } from './attribute.ts';
import { type Observed, type Statuses, statusesOf } from './evidence.ts';
import { showsOldOutput } from './known-by-output.ts';
import type { OutputReading } from './output/read-output.ts';
import type { ToolReport } from './output/tool-report.ts';
import type { PlannedCheck } from './planned.ts';
import type { ScopedCheck } from './run.ts';

export interface Subject extends PlannedCheck {
  /** For a task, the checks that it is known to run. */
  readonly parts: readonly ScopedCheck[];
}

export interface Hearing {
  readonly line: Line;
  readonly subjects: readonly Subject[];
  readonly observed: Observed;
  readonly reading: OutputReading;
  readonly statuses: Statuses;
  readonly showsOldOutput: boolean;
  /** The steps that printed a failure. */
  readonly failures: Facts;
  /** Whether a report of a failure accounts for whatever else went wrong. */
  readonly isExplained: boolean;
  reportsOf(subject: PlannedCheck): readonly ToolReport[];
  /** What the runs of a suite that are still failing printed. */
  failingOutputsOf(check: ScopedCheck): readonly string[];
}

export function hear(
  subjects: readonly Subject[],
  line: Line,
  observed: Observed,
  reading: OutputReading,
  failingOutputsOf: Hearing['failingOutputsOf'],
): Hearing {
  const sources = new Map(reading.reports.map((report) => [report, sourcesOf(report, subjects, reading.trouble)]));
  const reportsOf = (subject: PlannedCheck): ToolReport[] =>
    reading.reports.filter((report) => sources.get(report)?.includes(subject));
  const isOld = showsOldOutput(line);
  const byStatus = statusesOf(line, observed);
  const succeeded = isOld
    ? byStatus.succeeded
    : [...sources.values()].reduce((all, printers) => all | neededByAll(printers), byStatus.succeeded);
  const failing = subjects.filter((subject) => hasFailure(reportsOf(subject)) && !holds(succeeded, subject.step.fact));
  return {
    line,
    subjects,
    observed,
    reading,
    reportsOf,
    failingOutputsOf,
    showsOldOutput: isOld,
    statuses: { ...byStatus, succeeded, suspects: byStatus.suspects & ~succeeded },
    failures: failing.reduce((all, { step }) => all | step.fact, NO_FACTS),
    isExplained: failing.length > 0,
  };
}

export function hasFailure(reports: readonly ToolReport[]): boolean {
  return reports.some(({ verdict }) => verdict === 'failed');
}

/** The steps among these facts that do more than move files or steer the shell. */
export function workAmong(facts: Facts, steps: readonly LineStep[]): LineStep[] {
  return steps.filter(({ fact, role }) => role !== 'helps' && holds(facts, fact));
}

/**
 * The steps that every one of these checks needs. One of the checks printed a report, so those steps have succeeded.
 */
function neededByAll(printers: readonly PlannedCheck[]): Facts {
  const needs = printers.reduce((shared, { step }) => shared & step.needs, UNREACHABLE);
  return isReachable(needs) ? needs : NO_FACTS;
}
