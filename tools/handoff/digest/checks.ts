import { commandLine } from '../../lib/wording.ts';
import type { CheckResult } from '../payload.ts';
import { failureLines } from './failure-lines.ts';
import type { CheckEffect } from './shell-effects.ts';

const MAX_CHECKS = 500;
const MAX_HELD_OUTPUT_LENGTH = 10_000;
/** Options that only narrow a run or change how it is shown. */
const NARROWING_OPTION =
  /^(?:--|-[tkxqvs]+|-run|--(?:run|grep|filter|verbose|silent|bail|test-?name-?pattern|tb)(?:=.*)?)$/i;

interface TrackedCheck {
  readonly check: string;
  /** The same check without its filters, where it has only such arguments. */
  readonly partOf: string | undefined;
  /** The last run with a known result, or failing that the last run. */
  readonly run: Run;
  readonly rerunSeq?: number;
}

export interface Checks {
  /** The least recently run first. */
  readonly byName: Map<string, TrackedCheck>;
  omitted: number;
}

export interface Run {
  readonly seq: number;
  /** When it began, on the scale of `Edits.lastToCode`. */
  readonly at: number;
  readonly command: string;
  readonly exitCode: number | undefined;
  readonly output: string;
}

export function recordCheck(checks: Checks, effect: CheckEffect, folder: string, observed: Run): void {
  const whole = folder === '.' ? effect.name : `cd ${folder} && ${effect.name}`;
  const check = `${whole} ${commandLine(effect.args, 'linux')}`.trimEnd();
  const isFiltered =
    effect.args.length > 0 && effect.args.every((arg) => !arg.startsWith('-') || NARROWING_OPTION.test(arg));
  const { seq, at, command, output } = observed;
  const exitCode = effect.statusShows ? observed.exitCode : undefined;
  const run = { seq, at, command, exitCode, output: exitCode ? worthKeeping(output) : '' };

  const earlier = checks.byName.get(check);
  checks.byName.delete(check);
  if (exitCode === 0 && !isFiltered) {
    for (const [name, other] of checks.byName) if (other.partOf === check) checks.byName.delete(name);
  }
  // An unknown result says nothing, so it does not clear what was seen before.
  const earlierStands = exitCode === undefined && earlier?.run.exitCode !== undefined;
  checks.byName.set(
    check,
    earlierStands ? { ...earlier, rerunSeq: seq } : { check, partOf: isFiltered ? whole : undefined, run },
  );
  if (checks.byName.size > MAX_CHECKS) dropOne(checks);
}

/** Failing ones first, and otherwise the most recently run first. */
export function checkResults({ byName }: Checks, lastEditAt: number): CheckResult[] {
  const results = [...byName.values()].map(({ check, run, rerunSeq }): CheckResult => {
    const { command, seq, exitCode = null, output, at } = run;
    return {
      check,
      command,
      seq,
      result: resultOf(exitCode),
      exitCode,
      lines: failureLines(output),
      editedAfter: lastEditAt > at,
      rerunSeq,
    };
  });
  const hasFailed = ({ result }: CheckResult): number => (result === 'failed' ? 1 : 0);
  return results.reverse().sort((one, other) => hasFailed(other) - hasFailed(one));
}

function resultOf(exitCode: number | null): CheckResult['result'] {
  if (exitCode === null) return 'unknown';
  return exitCode === 0 ? 'passed' : 'failed';
}

/** Most failures are superseded before anyone asks why, so only an output too large to hold is searched at once. */
function worthKeeping(output: string): string {
  return output.length <= MAX_HELD_OUTPUT_LENGTH ? output : failureLines(output).join('\n');
}

function dropOne(checks: Checks): void {
  const all = [...checks.byName.values()];
  const dropped = all.slice(0, -1).find(({ run }) => !run.exitCode) ?? all[0];
  checks.byName.delete(dropped?.check ?? '');
  checks.omitted++;
}
