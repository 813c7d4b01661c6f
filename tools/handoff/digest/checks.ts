import { commandLine } from '../../lib/wording.ts';
import type { CheckResult } from '../payload.ts';
import { failureLines } from './failure-lines.ts';
import type { CheckEffect } from './shell-effects.ts';

const MAX_CHECKS = 500;
/** Options that only narrow a run or change how it is shown. */
const NARROWING_OPTION =
  /^(?:--|-[tkxqvs]+|-run|--(?:run|grep|filter|verbose|silent|bail|test-?name-?pattern|tb)(?:=.*)?)$/i;

interface TrackedCheck extends Omit<CheckResult, 'editedAfter'> {
  /** When it began, on the scale of `Edits.lastToCode`. */
  readonly at: number;
  /** The same check without its filters, where it has only such arguments. */
  readonly partOf: string | undefined;
}

export interface Checks {
  /** The least recently run first. */
  readonly byName: Map<string, TrackedCheck>;
  omitted: number;
}

export interface Run {
  readonly seq: number;
  readonly at: number;
  readonly command: string;
  readonly exitCode: number | undefined;
  readonly output: string;
}

export function recordCheck(checks: Checks, effect: CheckEffect, { seq, at, command, exitCode, output }: Run): void {
  const whole = effect.folder === '.' ? effect.name : `cd ${effect.folder} && ${effect.name}`;
  const check = `${whole} ${commandLine(effect.args, 'linux')}`.trimEnd();
  const isFiltered =
    effect.args.length > 0 && effect.args.every((arg) => !arg.startsWith('-') || NARROWING_OPTION.test(arg));
  const earlier = checks.byName.get(check);
  const run = { check, command, seq, at, partOf: isFiltered ? whole : undefined };
  checks.byName.delete(check);

  if (exitCode === undefined || !effect.statusShows) {
    // An unknown result says nothing, so it does not clear what was seen before.
    const stands = earlier && earlier.result !== 'unknown';
    checks.byName.set(
      check,
      stands ? { ...earlier, rerunSeq: seq } : { ...run, result: 'unknown', exitCode: null, lines: [] },
    );
  } else if (exitCode === 0) {
    for (const [name, other] of checks.byName) if (other.partOf === check) checks.byName.delete(name);
    checks.byName.set(check, { ...run, result: 'passed', exitCode, lines: [] });
  } else {
    checks.byName.set(check, { ...run, result: 'failed', exitCode, lines: failureLines(output) });
  }
  if (checks.byName.size > MAX_CHECKS) dropOne(checks);
}

/** Failing ones first, and within each result the latest first. */
export function checkResults({ byName }: Checks, lastEditAt: number): CheckResult[] {
  const order = ['failed', 'unknown', 'passed'];
  return [...byName.values()]
    .sort((one, other) => order.indexOf(one.result) - order.indexOf(other.result) || other.seq - one.seq)
    .map(({ at, partOf, ...check }) => ({ ...check, editedAfter: lastEditAt > at }));
}

function dropOne(checks: Checks): void {
  const all = [...checks.byName.values()];
  const dropped = all.slice(0, -1).find(({ result }) => result !== 'failed') ?? all[0];
  checks.byName.delete(dropped?.check ?? '');
  checks.omitted++;
}
