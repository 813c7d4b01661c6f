import { ellipsize } from '../../lib/budget.ts';
import { printable } from '../../lib/printable.ts';

const MAX_LINES = 12;
const MAX_LINE_LENGTH = 200;
const LINES_OF_DETAIL = 2;

/** Names a failing test, or states an error at a place. */
const NAMES_A_FAILURE =
  /^\W*(?:not ok|FAIL(?:ED|URE)?|ERROR|E {3}|\d+\) \w)|[✖✗✘×●❌]|\b(?:error(?: TS\d+|\[\w+\]|:| {2})|\w+(?:Error|Exception)\b|panicked|FAILED$)/;
const HINTS_AT_FAILURE =
  /\b(?:fail(?:s|ed|ing|ures?)?|errors?|expected|received|actual|assert\w*|cannot|not found|timed? ?out)\b/i;
const IS_NOISE =
  /^\s*(?:[✔✓√]|ok \d|PASS\b|# Subtest|at .*node:|npm (?:error|ERR!)|Exit code \d+$|(?:duration_ms|failureType|stack|type|code):|---$|\.\.\.$)|\b(?:PASSED|\.\.\. ok)\b/;

export function namesAFailure(output: string): boolean {
  return tellingLines(output).some((line) => NAMES_A_FAILURE.test(line));
}

/** The few lines of a failed check's output that show why, in their order. Failing that, its last lines. */
export function failureLines(output: string): string[] {
  const lines = tellingLines(output);
  const indexesOf = (pattern: RegExp): number[] => lines.flatMap((line, index) => (pattern.test(line) ? index : []));
  const named = indexesOf(NAMES_A_FAILURE);
  const details = named.flatMap((index) => Array.from({ length: LINES_OF_DETAIL }, (_, below) => index + below + 1));
  const wanted = new Set([
    ...named.slice(0, MAX_LINES - 4),
    ...details.slice(0, 2),
    ...indexesOf(HINTS_AT_FAILURE),
    ...details,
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
