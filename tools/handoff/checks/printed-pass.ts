// Whether the output shows that a check passed, where its exit code is hidden.
import { holds, NO_FACTS } from '../shell/facts.ts';
import { OPAQUE } from '../shell/filters.ts';
import { type Line, routeThroughFile } from '../shell/line.ts';
import type { OutputRoute } from '../shell/output-route.ts';
import { type Hearing, type Subject, workAmong } from './hearing.ts';
import { hiddenFailures } from './hidden-failures.ts';
import type { ToolReport } from './output/tool-report.ts';
import { failureLineOf } from './task-runners.ts';
import { isQuiet } from './tools.ts';
import {
  endedCalmly,
  printedNoComplaint,
  printedNothing,
  type Seen,
  showsTheEnd,
  wouldShow,
  wouldShowAFailure,
} from './visibility.ts';

export function printedAPass(subject: Subject, hearing: Hearing): boolean {
  const { line, observed, subjects, reading } = hearing;
  const { check, step } = subject;
  const wasStopped = observed.failed && observed.exitCode === undefined;
  // With a "task failed" in sight, a task may have printed a pass and then failed in its next command.
  const isInDoubt = reading.trouble !== undefined && check.tool === undefined && !sharesItsStep(subject, subjects);
  if (hearing.showsOldOutput || wasStopped || isInDoubt) return false;

  const seen: Seen = { ...observed, route: routeToTheLog(step.route, line) };
  if (check.tool === undefined && allTasksSucceeded(hearing) && showsTheEnd(seen)) return true;
  const needsTests = check.kinds.includes('test');
  // Maven and Gradle close a run of tests with their own word on the whole build.
  const isTelling = ({ kind, tool, verdict }: ToolReport): boolean =>
    verdict === 'passed' && (!needsTests || kind === 'test' || check.name.startsWith(tool));
  const passes = hearing.reportsOf(subject).filter(isTelling);
  const isAlone = check.tool !== undefined && step.fact !== NO_FACTS && subjects.length === 1;
  const hidesNothing = (report: ToolReport): boolean =>
    wouldShowAFailure(report, seen, isAlone) &&
    hiddenFailures(report, subject, hearing).every((signs) => signs.some((sign) => wouldShow(sign, seen)));
  if (passes.length > 0) return passes.every(hidesNothing);
  return !needsTests && passedInSilence(subject, seen, hearing);
}

/** A runner's line of success does not name its command, so there must be as many such lines as commands. */
function allTasksSucceeded({ subjects, reading }: Hearing): boolean {
  const commands = new Set(subjects.filter(({ check }) => check.tool === undefined).map(({ step }) => step));
  return reading.trouble === undefined && reading.successes.length >= commands.size;
}

/** Tests must say that they passed. A compiler or a linter may pass without a word, if it is certain to have run. */
function passedInSilence({ check, step, parts }: Subject, seen: Seen, { observed, statuses, line }: Hearing): boolean {
  const isRecorded = observed.exitCode !== undefined || observed.output !== '';
  const wasReached = workAmong(step.needs, line.steps).every(({ fact }) => holds(statuses.succeeded, fact));
  if (!isRecorded || step.isOptional || !wasReached || holds(statuses.suspects, step.fact)) return false;
  if (check.tool === undefined) {
    const runsOnlyQuietTools = parts.length > 0 && parts.every(isQuiet);
    return (
      (failureLineOf(step.words) !== undefined && endedCalmly(seen)) || (runsOnlyQuietTools && printedNothing(seen))
    );
  }
  const workers = line.steps.filter(({ role }) => role !== 'helps').length - step.route.filters.length;
  const othersPrint = workers > 1 || line.witnesses.length > 0;
  return isQuiet(check) && (othersPrint ? printedNoComplaint(seen) : printedNothing(seen));
}

/** As `lint` and `test` do in `make lint test`. */
function sharesItsStep(subject: Subject, subjects: readonly Subject[]): boolean {
  return subjects.some((other) => other !== subject && other.step === subject.step);
}

function routeToTheLog(route: OutputRoute, { steps }: Line): OutputRoute {
  if (route.savedTo === undefined) return route;
  const shown = steps.flatMap(({ shows }) => shows);
  return routeThroughFile(route, shown) ?? { filters: [OPAQUE] };
}
