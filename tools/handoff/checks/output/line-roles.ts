import { isTrouble } from './runner-lines.ts';
import { anyOf, sightingsIn } from './sightings.ts';
import type { Meaning } from './tool-format.ts';

/** What a line of a failed run is to a reader who wants to know why it failed. */
export type Role = 'name' | 'finding' | 'reason' | 'closing' | 'passing' | 'noise' | 'other';

const NOISE = anyOf([
  /^[\s!-/:-@[-`{-~─━⎯│]*$/,
  // Source that is shown around a fault, unless it is marked as changed.
  /^[\s>]*\d+(?: +\d+)? +(?:[|│](?! [-+] )|[-+]$)/,
  /^\s*at .*(?:node:|node_modules)/,
  /^\s*(?:duration_ms|failureType|stack|type|code|name|operator|error): (?:'|\|-|[\d.]+$)/,
  /^(?:npm (?:error|ERR!)|Exit code \d+$|goroutine \d+ \[|note: run with |\s*Error Context: )/,
  /^\[(?:INFO|ERROR)\](?:$| -+| (?:To see|Re-run|For more|Please refer|\[Help))/,
  /^\s*(?:[-+] (?:Expected|Received|expected - actual)\b[ \d+-]*$|For more information:|Did you mean:|stacktrace:$)/,
  /^(?:\/\S+:\d+:\d+: note: |\S{1,2} +\/\/|\s*Executed 0 tests, |Test run for |A total of \d+ test files? matched)/,
  /^(?:\* Try:$|> Run with --)/,
]);
const PASSING = anyOf([
  /^\s*(?:[✔✓√]|ok\s|PASS\b|\(pass\)|\[\+\]|--- (?:PASS|SKIP)|\? +\t)/,
  /^\s*(?:=== (?:RUN|PAUSE|CONT|NAME)|# Subtest|\[ RUN +\]|\[ +OK \]|\[-{10}\])/,
  /^(?:Test (?:[Cc]ase|[Ss]uite) '.*'|\S{1,2} +(?:Test|Suite) .*) (?:started|passed|skipped)\b/,
  /^.* (?:PASSED\b|\.\.\. ok\b)/,
]);
/** These say that something failed without saying what. */
const HEADING = anyOf([
  /^[\s=⎯✖]*(?:FAIL|FAILURES!?|ERRORS!?|[Ff]ailures:|failing tests:|Failed (?:Tests|Suites) \d+|Failed examples:)[\s=⎯]*$/,
  /^(?:Test Suite '.*' failed |\S{1,2} +Suite .* failed after |error: [Tt]est (?:run )?failed|FAILURE: Build failed|> Task \S+ FAILED|=+ short test summary|# \[|\[\*\] )/,
  /^\s*(?:[×✖] Some \w+ were emitted|Found [1-9]\d* errors?\.$|\d+ FAILED TEST|https:\/\/www\.shellcheck)/,
]);
/** The line that opens the details of one failure, in known and unknown tools alike. */
const NAME = anyOf([
  /^\W*(?:not ok|FAIL(?:ED|URE)?\b|\d+\) \S)/,
  /^\s*(?:[✖✗✘✕×❌]|● (?!Console$)|\[-\] )/,
  /^(?:error(?:\[\w+\])?: (?!expect\()\S.*`| *thread '.*' .*panicked at |[A-Z]+\d{3,4} \S|In \S+ line \d+:$)/,
  /^\S+ (?:lint\/\S+|format|parse|organizeImports|assist\/\S+) .*━/,
  /^\S.* => \S+:\d+:\d+$/,
  /^\[ERROR\] .* <<< (?:FAILURE|ERROR)!$/,
]);
/** A place and what is wrong there, on one line. */
const FINDING = anyOf([
  /^(?:\[\w+\] |vet: )?\S+(?::\d+:\d+:|\(\d+,\d+\):|:\d+: error:|:\[\d+,\d+\]) \S/,
  /^ +\d+:\d+ +error /,
  /^\[warn\] \S+$/,
]);
const REASON = anyOf([
  /^\s*(?:E {3}|(?:error|panic|Error(?: Trace| Message)?|Failure\/Error): ?|assertion )/,
  /^\s*(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|got|want|left|right)\b/,
  /^\s*(?:[-+]|-->) +\S/,
  /^.*\w(?:Error|Exception)\b/,
]);

const ROLE_OF_MEANING: Partial<Record<Meaning, Role>> = {
  failed: 'closing',
  failure: 'name',
  passed: 'passing',
  partPassed: 'passing',
  counts: 'passing',
};

/** The role of each line, given without its prefixes. */
export function lineRoles(lines: readonly string[]): Role[] {
  const byFormat = new Map<number, Role>();
  for (const { index, meaning } of [...sightingsIn(lines).values()].flat()) {
    const role = ROLE_OF_MEANING[meaning];
    if (role !== undefined) byFormat.set(index, role);
  }
  return lines.map((line, index) => roleOf(line, byFormat.get(index)));
}

function roleOf(line: string, byFormat: Role | undefined): Role {
  if (NOISE.test(line)) return 'noise';
  if (HEADING.test(line) || isTrouble(line)) return 'closing';
  if (FINDING.test(line)) return 'finding';
  if (byFormat !== undefined) return byFormat;
  if (PASSING.test(line)) return 'passing';
  if (NAME.test(line)) return 'name';
  return REASON.test(line) ? 'reason' : 'other';
}
