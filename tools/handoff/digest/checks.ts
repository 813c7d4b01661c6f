import { commandLine } from '../../lib/wording.ts';
import { failureLines, namesAFailure } from '../checks/output/failure-lines.ts';
import type { CheckResult } from '../payload.ts';
import { type CheckScope, covers } from './check-scope.ts';
import type { CheckEffect } from './shell-effects.ts';

const MAX_CHECKS = 500;
const MAX_HELD_OUTPUT_LENGTH = 10_000;

interface TrackedCheck {
  readonly check: string;
  /** The same check without its arguments. */
  readonly whole: string;
  readonly scope: CheckScope;
  /** The last run with a known result, or failing that the last run. */
  readonly run: Run;
  /** A later run, whose result is unknown. */
  readonly rerun?: Run;
}

export interface Checks {
  /** The least recently run first. */
  readonly byName: Map<string, TrackedCheck>;
  omitted: number;
}

export interface ObservedRun {
  readonly seq: number;
  /** When it began, on the scale of `Edits.lastToCode`. */
  readonly at: number;
  readonly command: string;
  readonly exitCode: number | undefined;
  /** The harness calls it failed, as it also does a command that was refused or stopped. */
  readonly failed: boolean;
  readonly output: string;
}

interface Run extends Omit<ObservedRun, 'failed'> {
  readonly result: CheckResult['result'];
}

export function recordCheck(checks: Checks, effect: CheckEffect, folder: string, observed: ObservedRun): void {
  const whole = folder === '.' ? effect.name : `cd ${folder} && ${effect.name}`;
  const check = `${whole} ${commandLine(effect.args, 'linux')}`.trimEnd();
  const { scope } = effect;
  const key = [whole, scope.settings, scope.filters, ...scope.targets].join('\n');
  const { seq, at, command, output } = observed;
  const exitCode = effect.statusShows ? observed.exitCode : undefined;
  const result = effect.statusShows ? resultOf(observed) : 'unknown';
  const run = { seq, at, command, exitCode, result, output: result === 'passed' ? '' : worthKeeping(output) };

  const earlier = checks.byName.get(key);
  checks.byName.delete(key);
  if (result === 'passed') {
    for (const [name, other] of checks.byName) {
      if (other.whole === whole && covers(scope, other.scope)) checks.byName.delete(name);
    }
  }
  // An unknown result says nothing, so it does not clear what was seen before.
  const earlierStands = result === 'unknown' && earlier !== undefined && earlier.run.result !== 'unknown';
  checks.byName.set(key, earlierStands ? { ...earlier, rerun: run } : { check, whole, scope, run });
  if (checks.byName.size > MAX_CHECKS) dropOne(checks);
}

/** Failing ones first, and otherwise the most recently run first. */
export function checkResults({ byName }: Checks, lastEditAt: number): CheckResult[] {
  const results = [...byName.values()].map(({ check, run, rerun }): CheckResult => {
    const { command, seq, exitCode = null, result, at } = run;
    // Where the exit code was hidden, the output may still tell of a failure.
    const { output } = result === 'failed' ? run : (rerun ?? run);
    return {
      check,
      command,
      seq,
      result,
      exitCode,
      lines: result === 'failed' || namesAFailure(output) ? failureLines(output) : [],
      editedAfter: lastEditAt > at,
      rerunSeq: rerun?.seq,
    };
  });
  const hasFailed = ({ result }: CheckResult): number => (result === 'failed' ? 1 : 0);
  return results.reverse().sort((one, other) => hasFailed(other) - hasFailed(one));
}

function resultOf({ exitCode, failed, output }: ObservedRun): CheckResult['result'] {
  if (exitCode === undefined) return failed && namesAFailure(output) ? 'failed' : 'unknown';
  return exitCode === 0 ? 'passed' : 'failed';
}

/** Most failures are superseded before anyone asks why, so only an output too large to hold is searched at once. */
function worthKeeping(output: string): string {
  return output.length <= MAX_HELD_OUTPUT_LENGTH ? output : failureLines(output).join('\n');
}

function dropOne(checks: Checks): void {
  const all = [...checks.byName];
  const [dropped = ''] = all.slice(0, -1).find(([, { run }]) => run.result !== 'failed') ?? all[0] ?? [];
  checks.byName.delete(dropped);
  checks.omitted++;
}
