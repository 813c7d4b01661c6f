// From one result of a command line to the runs of the checks in it.
import { holds } from '../shell/facts.ts';
import type { Line } from '../shell/line.ts';
import { sourcesOf } from './attribute.ts';
import { echoedChecks } from './echoed.ts';
import type { Observed } from './evidence.ts';
import { asCheck, otherWork, showsOldOutput } from './known-by-output.ts';
import { type OutputReading, readOutput } from './output/read-output.ts';
import type { ToolReport } from './output/tool-report.ts';
import { plainCounts } from './plain-counts.ts';
import type { PlannedCheck } from './planned.ts';
import type { Run, ScopedCheck } from './run.ts';
import { toolOf } from './tools.ts';
import { type Subject, type Verdict, verdictsOn } from './verdicts.ts';

/** Past this a line is a generated script, and only its last checks are judged one against another. */
const CHECKS_AT_ONCE = 50;

export interface CheckedLine extends Line {
  readonly checks: readonly PlannedCheck[];
}

export interface Project {
  /** The checks in a command line that a task printed, where the task ran. */
  checksIn(commandLine: string, folder: string): readonly ScopedCheck[];
  /** What a task was seen to run before. `tail` often cuts that off. */
  partsOf(task: ScopedCheck): readonly ScopedCheck[];
}

export type JudgedRun = Omit<Run, 'seq' | 'at' | 'command' | 'output'> & { readonly stepIndex: number };

export function judgeLine(line: CheckedLine, observed: Observed, project: Project): JudgedRun[] {
  const others = otherWork(line, line.checks);
  if (line.checks.length + others.length === 0) return [];
  const reading = readingOf(line, observed.output);
  const subjects = line.checks.map((planned) => withParts(planned, line, observed.output, project));

  const unclaimed = reading.reports.filter((report) => sourcesOf(report, line.checks).length === 0);
  const runner = others.at(-1);
  const telling = unclaimed.filter((report) =>
    tellsOfACheck(report, observed.exitCode === 0 && holds(line.onSuccess, runner?.fact ?? 0n)),
  );
  if (runner && telling.length > 0 && !showsOldOutput(line)) {
    subjects.push({ step: runner, check: asCheck(runner, unique(telling.map(({ kind }) => kind))), parts: [] });
  }
  const runs: JudgedRun[] = [];
  for (let first = 0; first < subjects.length; first += CHECKS_AT_ONCE) {
    const verdicts = verdictsOn(subjects.slice(first, first + CHECKS_AT_ONCE), line, observed, reading);
    runs.push(...verdicts.map((verdict) => toRun(verdict, line)));
  }
  return runs;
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

function withParts(planned: PlannedCheck, line: CheckedLine, output: string, project: Project): Subject {
  const { check } = planned;
  if (check.tool !== undefined) return { ...planned, parts: [] };
  const echoed = echoedChecks(planned, output, (commandLine) => project.checksIn(commandLine, check.site.folder));
  const isOwn = (part: ScopedCheck): boolean =>
    line.checks.length === 1 || check.kinds.length === 0 || part.kinds.some((kind) => check.kinds.includes(kind));
  const parts = echoed.filter(isOwn).map((part) => ({ ...part, site: { ...check.site, folder: part.site.folder } }));
  const remembered = project.partsOf(check).filter(({ name }) => !parts.some((part) => part.name === name));
  return { ...planned, parts: [...parts, ...remembered] };
}

function toRun({ check, step, parts, reports, result, exitCode, isReadFromOutput }: Verdict, line: Line): JudgedRun {
  const telling = reports.filter(({ verdict }) => verdict === result);
  const reported = (telling.length > 0 ? telling : reports).flatMap(({ tool }) => toolOf(tool) || []);
  const echoed = result === 'failed' && telling.length > 0 ? [] : parts.flatMap(({ tool }) => tool ?? []);
  const ofItsKind = telling.filter(({ kind }) => check.kinds.includes(kind));
  return {
    check,
    parts,
    result,
    exitCode,
    isReadFromOutput,
    stepIndex: line.steps.indexOf(step),
    summary: (ofItsKind.length > 0 ? ofItsKind : telling).map(({ summary }) => summary).join('; ') || undefined,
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
