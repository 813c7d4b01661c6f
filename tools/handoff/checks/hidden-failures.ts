// Failures that can stand beside a runner's summary of a pass: an earlier package's, or coverage below its threshold.
import { coverageSigns } from './coverage.ts';
import { earlierPartSigns } from './earlier-parts.ts';
import type { Hearing, Subject } from './hearing.ts';
import type { ToolReport } from './output/tool-report.ts';
import { failureLineOf } from './task-runners.ts';
import type { Sign } from './visibility.ts';

/** VSTest prints `Passed!` for the tests that ended before a crash. */
const ABORTED_DOTNET_RUN: Sign = { line: 'Test Run Aborted.', linesBelow: 0, isOnStderr: true };
const FAILED_SWIFT_TESTING: Sign = {
  line: '✘ Test run with 2 tests failed after 0.001 seconds with 1 issue.',
  linesBelow: 0,
};

/** For each failure that the run could have had, the lines that it would print. Seeing any one would reveal it. */
export function hiddenFailures(report: ToolReport, subject: Subject, hearing: Hearing): Sign[][] {
  const { output } = hearing.observed;
  const failures = [
    earlierPartSigns(report, subject, output),
    coverageSigns(report, subject, hearing),
    report.tool === 'dotnet test' && !report.statesTotal ? [ABORTED_DOTNET_RUN] : undefined,
    report.tool === 'swift test' && !output.includes('Test run with') ? [FAILED_SWIFT_TESTING] : undefined,
  ];
  const lastWords = subject.check.tool === undefined ? failureLineOf(subject.step.words) : undefined;
  const ofItsRunner = lastWords === undefined ? [] : [{ ...lastWords, linesBelow: 0 }];
  return failures.filter((signs) => signs !== undefined).map((signs) => [...signs, ...ofItsRunner]);
}
