// What one result of a command line shows about the steps in it.
import type { ToolFacts } from '../../transcript/turn.ts';
import { type Facts, isReachable, NO_FACTS } from '../shell/facts.ts';
import type { Line } from '../shell/line.ts';
import type { Witness } from '../shell/step.ts';

export interface Observed extends Pick<ToolFacts, 'unstatedExit'> {
  readonly exitCode: number | undefined;
  /** The harness calls it failed, as it also does a command that was refused or stopped. */
  readonly failed: boolean;
  readonly isUnfinished: boolean;
  readonly output: string;
}

export interface Statuses {
  /** The steps that are known to have succeeded. */
  readonly succeeded: Facts;
  /** The steps of which at least one failed or did not run, and the exit code that says so. */
  readonly suspects: Facts;
  readonly exitCode: number | undefined;
}

/** The exit code of a program that `head` stopped reading from, whatever the program found. */
const BROKEN_PIPE = 141;
const MAX_WITNESSES = 20;

/** From the line's exit code, and from any that it printed itself. */
export function statusesOf({ onSuccess, witnesses }: Line, { exitCode, unstatedExit, output }: Observed): Statuses {
  const lines = witnesses.length > 0 ? output.split('\n').map((line) => line.trim()) : [];
  const told = [
    { code: exitCode, facts: onSuccess },
    ...distinct(witnesses).map((witness) => ({ code: codeShownBy(witness, lines), facts: witness.shows })),
  ].filter(({ code, facts }) => code !== undefined && code !== BROKEN_PIPE && isReachable(facts));
  const union = (list: typeof told): Facts => list.reduce((all, { facts }) => all | facts, NO_FACTS);
  const failures = told.filter(({ code }) => code !== 0);
  const succeeded = union(told.filter(({ code }) => code === 0));
  const failedWithNoCode = unstatedExit === 'nonzero' && isReachable(onSuccess) ? onSuccess : NO_FACTS;
  return { succeeded, suspects: (union(failures) | failedWithNoCode) & ~succeeded, exitCode: failures.at(-1)?.code };
}

/** Two `echo` commands that print the same text cannot be told apart. */
function distinct(witnesses: readonly Witness[]): Witness[] {
  if (witnesses.length > MAX_WITNESSES) return [];
  return witnesses.filter((one) => witnesses.every((other) => other === one || other.text !== one.text));
}

function codeShownBy({ text, printsExitCode }: Witness, lines: readonly string[]): number | undefined {
  if (!printsExitCode) return lines.includes(text) ? 0 : undefined;
  // Any program may print a bare number, so only the last line is taken for an exit code.
  const candidates = text === '' ? lines.filter(Boolean).slice(-1) : lines.filter((line) => line.startsWith(text));
  const codes = candidates.flatMap((line) => /^ ?(\d{1,3})(?:\W*$| )/.exec(line.slice(text.length))?.[1] ?? []);
  return codes.length === 1 ? Number(codes[0]) : undefined;
}
