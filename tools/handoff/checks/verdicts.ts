// The result of one check of a command line, from its exit code where that shows and from its output where not.
import type { CheckResult } from '../payload.ts';
import { holds, NO_FACTS } from '../shell/facts.ts';
import { namedIn } from './attribute.ts';
import { type Hearing, hasFailure, type Subject, workAmong } from './hearing.ts';
import { didNotStart, foundNothingToRun } from './no-run.ts';
import { printedAPass } from './printed-pass.ts';
import { failsByExitCode, isQuiet, toolOf } from './tools.ts';

export interface Verdict {
  readonly result: CheckResult['result'];
  readonly exitCode: number | undefined;
  readonly isReadFromOutput: boolean;
}

const PASSED: Verdict = { result: 'passed', exitCode: 0, isReadFromOutput: false };
const UNKNOWN: Verdict = { result: 'unknown', exitCode: undefined, isReadFromOutput: false };
const READ_AS_PASSED: Verdict = { result: 'passed', exitCode: undefined, isReadFromOutput: true };
const READ_AS_FAILED: Verdict = { result: 'failed', exitCode: undefined, isReadFromOutput: true };

/** `undefined` where there was no run. */
export function verdictOn(subject: Subject, hearing: Hearing): Verdict | undefined {
  const { check, step } = subject;
  const { statuses, isExplained } = hearing;
  const failed: Verdict = { result: 'failed', exitCode: statuses.exitCode, isReadFromOutput: false };
  const isSuspect = holds(statuses.suspects, step.fact);

  if (foundNothingToRun(subject, hearing)) return undefined;
  if (holds(statuses.succeeded, step.fact) && failsByExitCode(check.tool ?? '', check.args)) {
    return printedFailedTests(subject, hearing) ? READ_AS_FAILED : PASSED;
  }
  if (hasFailure(hearing.reportsOf(subject))) return isSuspect ? failed : READ_AS_FAILED;
  if (didNotStart(subject, hearing)) return undefined;
  if (!isExplained) {
    if (isSuspect ? !aLaterStepMayHaveFailed(subject, hearing) : mayHaveFailedUnseen(subject, hearing)) return failed;
    if (printedTrouble(subject, hearing)) return READ_AS_FAILED;
  }
  return printedAPass(subject, hearing) ? READ_AS_PASSED : UNKNOWN;
}

/** A script can lose the status of its tests, and so can a harness. Warnings of a linter that exits 0 are no failure. */
function printedFailedTests(subject: Subject, { reportsOf, isExplained, showsOldOutput }: Hearing): boolean {
  const { tool } = subject.check;
  const ofTests = reportsOf(subject).filter(({ kind }) => kind === 'test');
  if (tool === undefined) return hasFailure(ofTests);
  return !isExplained && !showsOldOutput && hasFailure(ofTests.filter((report) => toolOf(report.tool) === tool));
}

/** As in `npm test && git push`, where the tests printed a pass, or `go build && ./app`, where the build printed no error. */
function aLaterStepMayHaveFailed(subject: Subject, { line, statuses, reading, subjects, reportsOf }: Hearing): boolean {
  const later = workAmong(statuses.suspects, line.steps.slice(line.steps.indexOf(subject.step) + 1));
  if (later.length === 0) return false;
  const isAnyACheck = subjects.some(({ step }) => later.includes(step));
  if (reportsOf(subject).length > 0) return reading.trouble === undefined || isAnyACheck;
  return isQuiet(subject.check) && !isAnyACheck && !reading.namesAFailure();
}

/**
 * Exit codes are not traced through a loop or far into a long line. A failure that could be such a step's is blamed on
 * it.
 */
function mayHaveFailedUnseen(subject: Subject, { statuses, reportsOf }: Hearing): boolean {
  const { fact, route, isOptional } = subject.step;
  if (statuses.exitCode === undefined || fact !== NO_FACTS) return false;
  const isAccountedFor = isOptional && statuses.suspects !== NO_FACTS;
  return !isAccountedFor && route.filters.length === 0 && reportsOf(subject).length === 0;
}

/**
 * A runner's "task failed" is blamed on the task that it names, or else on any check that may have stopped the line.
 */
function printedTrouble(subject: Subject, { reading, subjects, statuses, reportsOf }: Hearing): boolean {
  if (reading.trouble === undefined) {
    return subjects.length === 1 && reading.reports.length === 0 && reading.namesAFailure();
  }
  const open = subjects.filter(({ step }) => !holds(statuses.succeeded, step.fact));
  const named = namedIn(reading.trouble, open);
  if (named.length > 0) return named.includes(subject);
  const silent = open.filter((other) => reportsOf(other).length === 0);
  if (silent.length === 0) return open.at(-1) === subject;
  return silent.some((other) => other === subject || holds(other.step.needs, subject.step.fact));
}
