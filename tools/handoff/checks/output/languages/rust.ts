import { totalOf } from '../summary.ts';
import type { ToolFormat } from '../tool-format.ts';

const FINISHED = /^ *Finished (?:`(?!test|bench)[\w-]+` profile|dev|release) \[.*\] target\(s\) in /;

export const RUST: readonly ToolFormat[] = [
  {
    tool: 'cargo test',
    kind: 'test',
    failed: [/^test result: FAILED\. \d+ passed; \d+ failed/],
    nothingRan: [/^test result: ok\. 0 passed; 0 failed/, /^(?:✓ )?cargo test: 0 passed/],
    passed: [/^(?:✓ )?cargo test: \d+ passed(?!.*failed)/],
    partPassed: [/^test result: ok\. \d+ passed; 0 failed/],
    failure: [
      /^test \S.* \.\.\. FAILED$/,
      /^error: (?:(?:doc)?test failed, to rerun pass |\d+ targets? failed:)/,
      /^FAILURES \(\d+\):$/,
    ],
    starts: [/^running \d+ tests?$/],
    yieldsTo: ['cargo nextest'],
    sum: testsOf,
    failureSamples: [
      'test tests::adds_up ... FAILED',
      'test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.00s',
      'error: test failed, to rerun pass `--lib`',
    ],
  },
  {
    tool: 'cargo nextest',
    kind: 'test',
    failed: [
      /^ *Summary \[ *[\d.]+s\] .*[1-9]\d* (?:failed|exec failed|timed out)/,
      /^(?:✓ )?cargo nextest: .*[1-9]\d* failed/,
    ],
    nothingRan: [/^ *Summary \[ *[\d.]+s\] 0 tests run/],
    passed: [/^ *Summary \[ *[\d.]+s\] \d+ tests? run: \d+ passed/, /^(?:✓ )?cargo nextest: [1-9]\d* passed/],
    failure: [/^ *(?:FAIL|TIMEOUT|SIG[A-Z]+) \[ *[\d.]+s\] /, /^error: test run failed$/],
    failureSamples: ['        FAIL [   0.004s] cart tests::adds_up', 'error: test run failed'],
  },
  {
    // Its output looks like a build's, except for the link that comes with each lint.
    tool: 'cargo clippy',
    kind: 'lint',
    failed: [/^cargo clippy: [1-9]\d* errors, /],
    passed: [/^(?:✓ )?cargo clippy: (?:No issues found$|0 errors, )/],
    partPassed: [FINISHED],
    sharedFailure: [/^error: could not compile `/],
    marks: [/^ += help: for further information visit \S+rust-clippy/],
    isComplete: (lines) => lines.some((line) => !FINISHED.test(line)),
    failureSamples: [
      'error: unneeded `return` statement',
      'error: could not compile `cart` (lib) due to 1 previous error',
    ],
  },
  {
    tool: 'cargo build',
    kind: 'build',
    failed: [/^error: could not compile `/, /^cargo (?:build|check): [1-9]\d* errors, /],
    passed: [FINISHED, /^(?:✓ )?cargo (?:build|check)(?: \(\d+ crates compiled\)|: 0 errors, )/],
    failure: [/^error\[E\d{4}\]: /, /^error: failed to run custom build command for /],
    yieldsTo: ['cargo clippy'],
    failureSamples: ['error[E0308]: mismatched types', 'error: could not compile `cart` (lib) due to 1 previous error'],
  },
  {
    tool: 'cargo fmt',
    kind: 'lint',
    failure: [/^Diff in \S.*\.rs(?::| at line )\d+:$/],
    failureSamples: ['Diff in /app/src/lib.rs:1:'],
  },
];

function testsOf(closingLines: readonly string[]): string {
  return `${totalOf(/(\d+) passed/, closingLines)} passed, ${totalOf(/(\d+) failed/, closingLines)} failed`;
}
