import { ellipsize } from '../../../lib/budget.ts';
import { printable } from '../../../lib/printable.ts';

const MAX_LINES = 12;
const MAX_NAMED_FIRST = 6;
const MAX_LINE_LENGTH = 200;
const LINES_OF_DETAIL = 3;

/** A runner's verdict on a test or a whole run, or a compiler's on a place. */
const NAMES_A_FAILURE =
  /^\W*(?:not ok|FAIL(?:ED|URE)?|E {3}|\d+\) \w)|[✖✗✘×●❌]|\b(?:error(?: TS\d+|\[\w+\]| {2})|panicked|FAILED$|[1-9]\d* (?:failed|failing|errors?)\b)|\d:? error:/;
/** Tests that pass may log these too. */
const STATES_AN_ERROR = /^\W*ERROR|\b(?:error:|\w+(?:Error|Exception)\b)/;
const HINTS_AT_FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|errors?|expected|received|actual|assert\w*|cannot|not found|timed? ?out)\b|\.\w+:\d+:\d+: /i;
const IS_NOISE =
  /^\s*(?:[✔✓√]|ok\s|PASS\b|# Subtest|at .*node:|npm (?:error|ERR!)|Exit code \d+$|(?:duration_ms|failureType|stack|type|code):|---$|\.\.\.$)|\b(?:PASSED|\.\.\. ok)\b/;

export function namesAFailure(output: string): boolean {
  return tellingLines(output).some((line) => NAMES_A_FAILURE.test(line));
}

/** The few lines of a failed check's output that show why, in their order. Failing that, its last lines. */
export function failureLines(output: string): string[] {
  const lines = tellingLines(output);
  const indexesOf = (pattern: RegExp): number[] => lines.flatMap((line, index) => (pattern.test(line) ? index : []));
  const below = (indexes: number[]): number[] =>
    indexes.flatMap((index) => Array.from({ length: LINES_OF_DETAIL }, (_, step) => index + step + 1));
  const named = indexesOf(NAMES_A_FAILURE);
  const isNamed = new Set(named);
  // What stands below the first verdict explains it. What stands above is mostly the tests' own logging.
  const likeliest = (indexes: number[]): number[] => {
    const distinct = oncePerWording(indexes, lines);
    const explaining = distinct.filter((index) => index >= (named[0] ?? 0) - 1 && !isNamed.has(index));
    return explaining.length > 0 ? explaining : distinct;
  };
  const errors = likeliest(indexesOf(STATES_AN_ERROR));
  const wanted = new Set([
    ...named.slice(0, MAX_NAMED_FIRST),
    ...errors.slice(0, 2),
    ...below([...named, ...errors].slice(0, 1)),
    ...named,
    ...errors,
    ...likeliest(indexesOf(HINTS_AT_FAILURE)),
    ...below([...named, ...errors]),
  ]);
  const chosen = new Set([...wanted].slice(0, MAX_LINES));
  return chosen.size === 0 ? lines.slice(-MAX_LINES) : lines.filter((_, index) => chosen.has(index));
}

function tellingLines(output: string): string[] {
  return printable(output)
    .split('\n')
    .filter((line) => /\S/.test(line) && !IS_NOISE.test(line))
    .map((line) => ellipsize(line.trimEnd(), MAX_LINE_LENGTH));
}

/** A log repeats one message with other numbers in it. */
function oncePerWording(indexes: readonly number[], lines: readonly string[]): number[] {
  const firstOf = new Map<string, number>();
  for (const index of indexes) {
    const wording = lines[index]?.replace(/\d+/g, '') ?? '';
    if (!firstOf.has(wording)) firstOf.set(wording, index);
  }
  return [...firstOf.values()];
}
