// From one result of a command line to the runs of the checks in it.

import { once } from '../../lib/laziness/once.ts';
import { holds, NO_FACTS } from '../shell/facts.ts';
import type { Line, LineStep } from '../shell/line.ts';
import { sourcesOf } from './attribute.ts';
import { type EchoedLines, echoedChecks, echoedLines } from './echoed.ts';
import type { Observed } from './evidence.ts';
import { type Hearing, hear, type Subject } from './hearing.ts';
import { asCheck, otherWork, showsOldOutput } from './known-by-output.ts';
import { type OutputReading, readOutput } from './output/read-output.ts';
import type { ToolReport } from './output/tool-report.ts';
import { plainCounts } from './plain-counts.ts';
import type { PlannedCheck } from './planned.ts';
import type { Run, ScopedCheck } from './run.ts';
import { toolOf } from './tools.ts';
import { type Verdict, verdictOn } from './verdicts.ts';

export interface CheckedLine extends Line {
  readonly checks: readonly PlannedCheck[];
}

export interface Project extends Pick<Hearing, 'failingOutputsOf'> {
  /** The checks in a command line that a task printed, where the task ran. */
  checksIn(commandLine: string, folder: string): readonly ScopedCheck[];
  /** What a task was seen to run before. `tail` often cuts that off. */
  partsOf(task: ScopedCheck): readonly ScopedCheck[];
}

export type JudgedRun = Omit<Run, 'seq' | 'at' | 'command' | 'output'> & { readonly step: LineStep };

export function judgeLine(line: CheckedLine, observed: Observed, project: Project): JudgedRun[] {
  const others = otherWork(line, line.checks);
  if (line.checks.length + others.length === 0) return [];
  const reading = readingOf(line, observed.output);
  const echoes = once(() => echoedLines(observed.output));
  const subjects = line.checks.map((planned) => withParts(planned, line, echoes, project));

  const runner = others.at(-1);
  const hasSucceeded = observed.exitCode === 0 && holds(line.onSuccess, runner?.fact ?? NO_FACTS);
  const unclaimed = reading.reports.filter(
    (report) => sourcesOf(report, line.checks).length === 0 && tellsOfACheck(report, hasSucceeded),
  );
  if (runner && unclaimed.length > 0 && !showsOldOutput(line)) {
    subjects.push({ step: runner, check: asCheck(runner, unique(unclaimed.map(({ kind }) => kind))), parts: [] });
  }
  const hearing = hear(subjects, line, observed, reading, project.failingOutputsOf);
  return subjects.flatMap((subject) => {
    const verdict = verdictOn(subject, hearing);
    return verdict === undefined ? [] : toRun(subject, verdict, hearing);
  });
}

function readingOf({ checks }: CheckedLine, output: string): OutputReading {
  const reading = readOutput(output);
  const lacksItsSummary = checks.some(({ check }) => check.kinds.includes('test')) && reading.reports.length === 0;
  return lacksItsSummary ? { ...reading, reports: plainCounts(output) } : reading;
}

/** A command that lists a linter's findings and exits 0 is a report, not a check. */
function tellsOfACheck({ verdict, kind }: ToolReport, hasSucceeded: boolean): boolean {
  return verdict === 'passed' || (verdict === 'failed' && (kind === 'test' || !hasSucceeded));
}

function withParts(planned: PlannedCheck, line: CheckedLine, echoes: () => EchoedLines, project: Project): Subject {
  const { check } = planned;
  if (check.tool !== undefined) return { ...planned, parts: [] };
  const echoed = echoedChecks(check, echoes(), (commandLine) => project.checksIn(commandLine, check.site.folder));
  const isOwn = (part: ScopedCheck): boolean =>
    line.checks.length === 1 || check.kinds.length === 0 || part.kinds.some((kind) => check.kinds.includes(kind));
  const parts = echoed.filter(isOwn).map((part) => {
    const { folder, workspace = check.site.workspace } = part.site;
    return { ...part, site: { ...check.site, folder, workspace } };
  });
  const remembered = project.partsOf(check).filter(({ name }) => !parts.some((part) => part.name === name));
  return { ...planned, parts: [...parts, ...remembered] };
}

function toRun(subject: Subject, verdict: Verdict, { reportsOf, reading }: Hearing): JudgedRun {
  const { check, step, parts } = subject;
  const { result, isReadFromOutput } = verdict;
  const reports = reportsOf(subject);
  const telling = reports.filter((report) => report.verdict === result);
  const reported = (telling.length > 0 ? telling : reports).flatMap(({ tool }) => toolOf(tool) || []);
  const echoed = result === 'failed' && telling.length > 0 ? [] : parts.flatMap(({ tool }) => tool ?? []);
  const ofItsKind = telling.filter(({ kind }) => check.kinds.includes(kind));
  const summaries = (ofItsKind.length > 0 ? ofItsKind : telling).map(({ summary }) => summary);
  const ofItsRunner = result === 'passed' && check.tool === undefined ? reading.successes.at(-1) : undefined;
  return {
    ...verdict,
    check,
    step,
    parts,
    summary: summaries.join('; ') || ofItsRunner,
    tools: check.tool === undefined ? unique([...reported, ...echoed]) : [check.tool],
    kinds: unique([
      ...check.kinds,
      ...(check.tool === undefined ? telling.map(({ kind }) => kind) : []),
      ...(isReadFromOutput ? [] : parts.flatMap(({ kinds }) => kinds)),
    ]),
  };
}

function unique<Item>(items: readonly Item[]): Item[] {
  return [...new Set(items)];
}
