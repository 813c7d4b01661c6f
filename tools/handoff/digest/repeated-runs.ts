// An agent may run one check thousands of times, and only its last result is ever shown. So a run whose exit code says
// all waits to be judged, and gives way to the next run of that command with that exit code.
import type { CheckedLine } from '../checks/judge-line.ts';
import { readOutput } from '../checks/output/read-output.ts';
import { holds } from '../shell/facts.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import type { Call } from './calls.ts';

const MAX_WAITING = 200;
const MAX_OUTPUT_LENGTH = 20_000;

export interface WaitingRun {
  readonly call: Call;
  readonly result: NumberedTurn;
  /** How many earlier runs it has taken the place of. */
  readonly replaces: number;
}

/** The earliest first. */
export type WaitingRuns = Map<string, WaitingRun>;

/** Returns whether the run could wait. If not, those that are waiting must be judged before it. */
export function letWait(waiting: WaitingRuns, line: CheckedLine, call: Call, result: NumberedTurn): boolean {
  const { exitCode, text } = result;
  if (exitCode === undefined || call.hasReported || text.length > MAX_OUTPUT_LENGTH || !isOnePlainCheck(line))
    return false;
  if (exitCode !== 0 && !isSurelyARun(text)) return false;
  const key = `${exitCode} ${call.command}`;
  const earlier = waiting.get(key);
  if (earlier ? earlier.call.at > call.at : waiting.size >= MAX_WAITING) return false;
  waiting.delete(key);
  waiting.set(key, { call, result, replaces: earlier ? earlier.replaces + 1 : 0 });
  return true;
}

/** Any other failure may turn out to be no run at all, such as a mistyped command, and must not replace a real run. */
function isSurelyARun(output: string): boolean {
  const { reports, namesAFailedTest } = readOutput(output);
  return namesAFailedTest() && reports.every(({ verdict }) => verdict !== 'nothing-ran');
}

function isOnePlainCheck({ checks: [only, ...more], steps, onSuccess }: CheckedLine): boolean {
  if (!only || more.length > 0 || !holds(onSuccess, only.step.fact)) return false;
  return steps.every((step) => step.writes.length === 0 && (step === only.step || step.role === 'helps'));
}
