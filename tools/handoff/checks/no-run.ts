// A check that was never reached, could not start or found nothing to check has neither passed nor failed.
import { holds, isReachable, NO_FACTS } from '../shell/facts.ts';
import { earlierPartSigns } from './earlier-parts.ts';
import { type Hearing, hasFailure, type Subject } from './hearing.ts';
import type { ToolReport } from './output/tool-report.ts';
import { wouldShow } from './visibility.ts';

const NOT_FOUND = 127;
/** A longer output is a run that went wrong somewhere, not a runner that is missing. */
const MAX_NOT_FOUND_LENGTH = 3000;

export function foundNothingToRun(subject: Subject, { reportsOf, reading, observed }: Hearing): boolean {
  const { kinds } = subject.check;
  const own = reportsOf(subject).filter(({ kind }) => kinds.length === 0 || kinds.includes(kind));
  const isEmpty = own.length > 0 && own.every(({ verdict }) => verdict === 'nothing-ran');
  // A task may have gone on to another package and failed there, with a runner that we do not know.
  const wentOnToFail = (): boolean => subject.check.tool === undefined && reading.namesAFailedTest();
  // Swift runs two test libraries. With `swift test | tail -1`, "no tests" is about the second alone.
  const seen = { ...observed, route: subject.step.route };
  const isOfTheWholeRun = (report: ToolReport): boolean =>
    earlierPartSigns(report, subject, observed.output)?.some((sign) => wouldShow(sign, seen)) ?? true;
  return isEmpty && !hasFailure(reportsOf(subject)) && !wentOnToFail() && own.every(isOfTheWholeRun);
}

export function didNotStart(subject: Subject, hearing: Hearing): boolean {
  const { check, step } = subject;
  const { failures, reading, reportsOf } = hearing;
  if (reportsOf(subject).length > 0) return false;
  if (isReachable(step.needs) && (step.needs & failures) !== NO_FACTS) return true;
  // Only where the command names the tool. Behind a task, a complaint about arguments may come from the program under
  // test.
  const wasMistyped = reading.isUsageError && check.tool !== undefined && check.args.length > 0;
  return (wasMistyped || wasNotFound(subject, hearing)) && !reading.namesAFailedTest();
}

function wasNotFound({ step }: Subject, { reading: { missing }, observed, statuses, line }: Hearing): boolean {
  if (statuses.exitCode === NOT_FOUND && holds(statuses.suspects, step.fact)) return true;
  if (missing === undefined || observed.output.length > MAX_NOT_FOUND_LENGTH) return false;
  const isAboutAnother = line.steps.some(
    (other) => other !== step && missing.includes(`${other.words[0]}:`) && !holds(step.needs, other.fact),
  );
  return !isAboutAnother;
}
