// The result of each check in one command line, from its exit code where that shows and from its output where not.
import type { CheckResult } from '../payload.ts';
import { type Facts, holds, NO_FACTS } from '../shell/facts.ts';
import { OPAQUE } from '../shell/filters.ts';
import { type Line, routeThroughFile } from '../shell/line.ts';
import type { OutputRoute } from '../shell/output-route.ts';
import { namedIn, sourcesOf } from './attribute.ts';
import { type Observed, type Statuses, statusesOf } from './evidence.ts';
import { showsOldOutput } from './known-by-output.ts';
import { namesAFailure } from './output/failure-lines.ts';
import type { OutputReading } from './output/read-output.ts';
import type { ToolReport } from './output/tool-report.ts';
import type { PlannedCheck } from './planned.ts';
import type { ScopedCheck } from './run.ts';
import { announcesFailure } from './task-runners.ts';
import { failsByExitCode, isQuiet } from './tools.ts';
import { endedCalmly, printedNoComplaint, printedNothing, type Seen, wouldShowAFailure } from './visibility.ts';

const NOT_FOUND = 127;
/** A longer output is a run that went wrong somewhere, not a runner that is missing. */
const MAX_NOT_FOUND_LENGTH = 3000;

export interface Subject extends PlannedCheck {
  /** For a task, the checks that it is known to run. */
  readonly parts: readonly ScopedCheck[];
}

export interface Verdict extends Subject {
  readonly result: CheckResult['result'];
  readonly exitCode: number | undefined;
  readonly isReadFromOutput: boolean;
  readonly reports: readonly ToolReport[];
}

interface Hearing {
  readonly line: Line;
  readonly observed: Observed;
  readonly reading: OutputReading;
  readonly statuses: Statuses;
  readonly reports: ReadonlyMap<PlannedCheck, readonly ToolReport[]>;
  /** The steps that printed a failure. */
  readonly failures: Facts;
  /** Whether a report of a failure accounts for whatever else went wrong. */
  readonly isExplained: boolean;
}

/** A check that did not run, was not found or found nothing to run gets no verdict. */
export function verdictsOn(
  subjects: readonly Subject[],
  line: Line,
  observed: Observed,
  reading: OutputReading,
): Verdict[] {
  const reports = new Map(subjects.map((subject): [PlannedCheck, ToolReport[]] => [subject, []]));
  const byStatus = statusesOf(line, observed);
  let { succeeded } = byStatus;
  for (const report of reading.reports) {
    const sources = sourcesOf(report, subjects, reading.trouble);
    for (const source of sources) reports.get(source)?.push(report);
    // It ran, so what stands before its `&&` succeeded.
    const needs = sources.reduce((shared, { step }) => shared & step.needs, ~NO_FACTS);
    if (needs >= NO_FACTS && !showsOldOutput(line)) succeeded |= needs;
  }
  const failing = subjects.filter(
    (subject) => hasFailure(reports.get(subject)) && !holds(succeeded, subject.step.fact),
  );
  const hearing: Hearing = {
    line,
    observed,
    reading,
    reports,
    statuses: { ...byStatus, succeeded, suspects: byStatus.suspects & ~succeeded },
    failures: failing.reduce((all, { step }) => all | step.fact, NO_FACTS),
    isExplained: failing.length > 0,
  };
  return subjects.flatMap((subject) => verdictOn(subject, hearing) ?? []);
}

function verdictOn(subject: Subject, hearing: Hearing): Verdict | undefined {
  const { check, step } = subject;
  const { statuses } = hearing;
  const reports = hearing.reports.get(subject) ?? [];
  const isSuspect = holds(statuses.suspects, step.fact);
  const byStatus = (result: Verdict['result'], exitCode: number | undefined): Verdict => {
    return { ...subject, reports, result, exitCode, isReadFromOutput: false };
  };
  const byOutput = (result: Verdict['result']): Verdict => ({ ...byStatus(result, undefined), isReadFromOutput: true });

  if (foundNothingToRun(subject, reports)) return undefined;
  if (holds(statuses.succeeded, step.fact) && failsByExitCode(check.tool ?? '', check.args)) {
    // A script can lose the status of the tests in it. Warnings of a linter that exits 0 are no failure.
    const hidesFailedTests = check.tool === undefined && hasFailure(reports.filter(({ kind }) => kind === 'test'));
    return hidesFailedTests ? byOutput('failed') : byStatus('passed', 0);
  }
  if (hasFailure(reports)) return isSuspect ? byStatus('failed', statuses.exitCode) : byOutput('failed');
  if (reports.length === 0 && didNotRun(subject, hearing)) return undefined;
  if (isSuspect && !hearing.isExplained && !anotherStepMayHaveFailed(subject, hearing)) {
    return byStatus('failed', statuses.exitCode);
  }
  if (printedTrouble(subject, hearing)) return byOutput('failed');
  return printedAPass(subject, hearing) ? byOutput('passed') : byStatus('unknown', undefined);
}

function hasFailure(reports: readonly ToolReport[] = []): boolean {
  return reports.some(({ verdict }) => verdict === 'failed');
}

function foundNothingToRun({ check }: Subject, reports: readonly ToolReport[]): boolean {
  const own = reports.filter(({ kind }) => check.kinds.length === 0 || check.kinds.includes(kind));
  return own.length > 0 && own.every(({ verdict }) => verdict === 'nothing-ran') && !hasFailure(reports);
}

function didNotRun({ step }: Subject, { failures, reading, observed, statuses, line }: Hearing): boolean {
  if (step.needs >= NO_FACTS && (step.needs & failures) !== NO_FACTS) return true;
  if (statuses.exitCode === NOT_FOUND && holds(statuses.suspects, step.fact)) return true;
  const couldBeAnother = line.steps.some(
    (other) =>
      other !== step && reading.missingProgram?.includes(`${other.words[0]}: `) && !holds(step.needs, other.fact),
  );
  return reading.missingProgram !== undefined && observed.output.length <= MAX_NOT_FOUND_LENGTH && !couldBeAnother;
}

/** As in `npm test && git push`, where the tests printed a pass, or `go build && ./app`, where the build printed no error. */
function anotherStepMayHaveFailed(subject: Subject, hearing: Hearing): boolean {
  const { line, statuses, reading, observed } = hearing;
  const later = line.steps.slice(line.steps.indexOf(subject.step) + 1);
  const others = later.filter(({ fact, role }) => role !== 'helps' && holds(statuses.suspects, fact));
  if (others.length === 0) return false;
  if ((hearing.reports.get(subject) ?? []).length > 0)
    return reading.trouble === undefined || isAnyAChecker(others, hearing);
  return isQuiet(subject.check) && !isAnyAChecker(others, hearing) && !namesAFailure(observed.output);
}

function isAnyAChecker(steps: Line['steps'], { reports }: Hearing): boolean {
  return [...reports.keys()].some(({ step }) => steps.includes(step));
}

/** A runner's "task failed" is laid on the task that it names, else on any check that may have stopped the line. */
function printedTrouble(subject: Subject, { reading, reports, isExplained, observed, statuses }: Hearing): boolean {
  const { trouble } = reading;
  if (isExplained) return false;
  if (trouble === undefined)
    return reports.size === 1 && reading.reports.length === 0 && namesAFailure(observed.output);
  const open = [...reports.keys()].filter(({ step }) => !holds(statuses.succeeded, step.fact));
  const named = namedIn(trouble, open);
  if (named.length > 0) return named.includes(subject);
  const silent = open.filter((planned) => reports.get(planned)?.length === 0);
  if (silent.length === 0) return open.at(-1) === subject;
  return silent.some((planned) => planned === subject || holds(planned.step.needs, subject.step.fact));
}

function printedAPass(subject: Subject, hearing: Hearing): boolean {
  const { line, observed, reports, reading } = hearing;
  const { check, step } = subject;
  const seen: Seen = { ...observed, route: routeToTheLog(step.route, line) };
  const wasStopped = observed.failed && observed.exitCode === undefined;
  // With a "task failed" in sight, a task may have printed a pass and then failed in its next command.
  const isInDoubt = reading.trouble !== undefined && check.tool === undefined && !isSharedStep(subject, reports);
  if (showsOldOutput(line) || wasStopped || isInDoubt) return false;

  const needsTests = check.kinds.includes('test');
  // Maven and Gradle close a run of tests with their own word on the whole build.
  const isTelling = ({ kind, tool }: ToolReport): boolean =>
    !needsTests || kind === 'test' || check.name.startsWith(tool);
  const passes = (reports.get(subject) ?? []).filter((report) => report.verdict === 'passed' && isTelling(report));
  const isAlone = check.tool !== undefined && step.fact !== NO_FACTS && reports.size === 1;
  if (passes.length > 0) return passes.every((report) => wouldShowAFailure(report, seen, isAlone));
  return !needsTests && passedInSilence(subject, seen, hearing);
}

/** Tests must say that they passed. A compiler or a linter may pass without a word, if it is certain to have run. */
function passedInSilence({ check, step, parts }: Subject, seen: Seen, { observed, statuses, line }: Hearing): boolean {
  const isRecorded = observed.exitCode !== undefined || observed.output !== '';
  const before = line.steps.filter(({ fact, role }) => role !== 'helps' && holds(step.needs, fact));
  const hasRun = !step.isOptional && before.every(({ fact }) => holds(statuses.succeeded, fact));
  if (!isRecorded || !hasRun || holds(statuses.suspects, step.fact)) return false;
  if (check.tool === undefined) {
    return (
      (announcesFailure(step.words) && endedCalmly(seen)) ||
      (parts.length > 0 && parts.every(isQuiet) && printedNothing(seen))
    );
  }
  const workers = line.steps.filter(({ role }) => role !== 'helps').length - step.route.filters.length;
  const othersPrint = workers > 1 || line.witnesses.length > 0;
  return isQuiet(check) && (othersPrint ? printedNoComplaint(seen) : printedNothing(seen));
}

/** As `lint` and `test` share one in `make lint test`. */
function isSharedStep(subject: Subject, reports: Hearing['reports']): boolean {
  return [...reports.keys()].some((other) => other !== subject && other.step === subject.step);
}

function routeToTheLog(route: OutputRoute, { steps }: Line): OutputRoute {
  if (route.savedTo === undefined) return route;
  const shown = steps.flatMap(({ shows }) => shows);
  return routeThroughFile(route, shown) ?? { filters: [OPAQUE] };
}
