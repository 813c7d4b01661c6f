import { ellipsize } from '../../../lib/text/budget.ts';
import type { Sighting } from './sightings.ts';
import type { ToolFormat } from './tool-format.ts';

const MAX_LENGTH = 120;
const MARK_OR_LEVEL = /^(?:[ =*#ℹ✓✔✖✗✘×>]|\[(?:INFO|ERROR|WARNING|info|error|success|warn|OK|=+| [A-Z]+ )\])+/;
const CLOSING_RULE = / [=*]+$|:$/;
const DURATION = / (?:in [\d.]+ ?m?s\b|[([][\d.]+ ?m?s[)\]])/g;

interface Evidence {
  /** The summaries that decide the verdict, each as a list of lines. */
  readonly telling: readonly Sighting[][];
  readonly closings: readonly Sighting[][];
  readonly failures: readonly Sighting[];
}

/** One line for a tool's result: its closing words, or else its first failure. */
export function summaryOf({ sum }: ToolFormat, { telling, closings, failures }: Evidence): string {
  const first = failures[0];
  if (telling.length === 0 && first !== undefined) return ellipsize(plain(first.text), MAX_LENGTH);
  const summed = sum?.(closings.flat().map(({ text }) => text));
  const ofEachRun = telling.map((closing) => closing.map(({ text }) => plain(text)).join(', '));
  return ellipsize(summed || merged(ofEachRun), MAX_LENGTH);
}

/** The total of the numbers that a pattern's first group finds in these lines. */
export function totalOf(pattern: RegExp, lines: readonly string[]): number {
  return lines.reduce((total, line) => total + Number(pattern.exec(line)?.[1] ?? 0), 0);
}

function plain(line: string): string {
  return line.replace(/\s+/g, ' ').replace(MARK_OR_LEVEL, '').replace(CLOSING_RULE, '');
}

/** Runs that differ only in their counts are added up. Others are listed. */
function merged(summaries: readonly string[]): string {
  if (summaries.length === 1) return summaries.join('');
  const untimed = summaries.map((summary) => summary.replace(DURATION, ''));
  const wordings = new Set(untimed.map((summary) => summary.replace(/\d+/g, '0')));
  const [wording = ''] = wordings;
  const hasOnlyCounts = !/0[.:%/]0|0%|\w0|0\w/.test(wording);
  if (wordings.size > 1 || !hasOnlyCounts) return [...new Set(untimed)].join('; ');
  const numbers = untimed.map((summary) => summary.match(/\d+/g) ?? []);
  let place = -1;
  return wording.replace(/0/g, () => {
    place++;
    return String(numbers.reduce((total, ofRun) => total + Number(ofRun[place]), 0));
  });
}
