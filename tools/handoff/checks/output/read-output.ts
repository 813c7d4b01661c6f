import { once } from '../../../lib/laziness/once.ts';
import { isMissing, isUsageError } from './false-starts.ts';
import { isUnfinished, judge } from './judge.ts';
import { lineRoles } from './line-roles.ts';
import { shownLines, withoutPrefixes } from './output-lines.ts';
import { quotedLines } from './quoted-lines.ts';
import { isCrash, isSuccess, isTrouble } from './runner-lines.ts';
import { sightingsIn } from './sightings.ts';
import type { ToolReport } from './tool-report.ts';

/** The line for each test that passed. These are most of a run's output, and no report rests on them. */
const PASSED_TESTS = /^(?: *[✔✓√] .*\([\d.]+ ?m?s\)\n|\(pass\) .*\n|test \S+ \.\.\. ok\n|\S+::\S+ PASSED .*\n)+/gm;

export interface OutputReading {
  /**
   * One for each tool, in the order in which they ended. Its runs are merged, and any failure wins.
   * While a run has begun and not ended, only failures are reported.
   */
  readonly reports: readonly ToolReport[];
  /** A line by which a task runner, a package manager, a shell or a runtime says that the run failed or died. */
  readonly trouble: string | undefined;
  /** The line which says that a program, a script, a task or a folder does not exist. */
  readonly missing: string | undefined;
  /** A tool refused its arguments. */
  readonly isUsageError: boolean;
  /** The closing lines of task runners which say that every task succeeded. */
  readonly successes: readonly string[];
  /** Whether any line looks like a failure, in a format that we know or not. */
  namesAFailure(): boolean;
  /** The same, leaving out the lines that only say that a command failed. */
  namesAFailedTest(): boolean;
}

/** What the test runners, linters and compilers in a command's output said of their runs. */
export function readOutput(output: string): OutputReading {
  const shown = shownLines(output.replace(PASSED_TESTS, ''));
  const lines = withoutPrefixes(shown);
  const quoted = quotedLines(lines);
  const reports = reportsIn(lines, quoted);
  const find = (matches: (line: string) => boolean, from = 0): string | undefined => {
    const found = lines.findIndex((line, index) => index >= from && matches(line) && !quoted.has(index));
    return shown[found]?.trim();
  };
  // Tests that pass log crashes too, so one counts only after the last report.
  const afterReports = (reports.at(-1)?.lastLine ?? -1) + 1;
  const roles = once(() => new Set(lineRoles(lines)));
  const namesAFailedTest = (): boolean => roles().has('name') || roles().has('finding');
  return {
    reports,
    trouble: find(isTrouble) ?? find(isCrash, afterReports),
    missing: find(isMissing),
    isUsageError: lines.some(isUsageError),
    successes: lines.filter((line, index) => isSuccess(line) && !quoted.has(index)).map(spacedPlainly),
    namesAFailure: () => namesAFailedTest() || roles().has('closing'),
    namesAFailedTest,
  };
}

function spacedPlainly(line: string): string {
  return line.trim().replace(/\s+/g, ' ');
}

function reportsIn(lines: readonly string[], quoted: Set<number>): ToolReport[] {
  const found = [...sightingsIn(lines)];
  const judged = found.flatMap(([format, sightings]) => {
    const report = judge(format, sightings, quoted);
    return report === undefined ? [] : { report, yieldsTo: format.yieldsTo ?? [] };
  });
  const verdicts = new Map(judged.map(({ report }) => [report.tool, report.verdict]));
  // While a run has begun and not ended, what passed before it must not count as a pass of the whole command.
  const isOpen = found.some(([format, seen]) => verdicts.get(format.tool) !== 'failed' && isUnfinished(format, seen));
  return judged
    .filter(({ report, yieldsTo }) => !yieldsTo.some((tool) => verdicts.get(tool) === report.verdict))
    .map(({ report }) => report)
    .filter(({ verdict }) => verdict === 'failed' || !isOpen)
    .sort((one, other) => one.lastLine - other.lastLine);
}
