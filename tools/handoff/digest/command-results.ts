// Takes in the results of shell commands, in their order.
import type { NumberedTurn } from '../store/timeline.ts';
import type { Call } from './calls.ts';
import { applyCommand } from './command-work.ts';
import { followHistory } from './history.ts';
import { letWait } from './repeated-runs.ts';
import type { ToolWork } from './tool-work.ts';
import type { WorkContext } from './work-context.ts';
import { noteCommand } from './working-set.ts';

/** The result's text is all that the command has printed so far. */
export function addCommandResult(work: ToolWork, call: Call, result: NumberedTurn, context: WorkContext): void {
  if (letWait(work.waiting, context.lineOf(call.command ?? '', call.shell), call, result)) return;
  judgeWaitingRuns(work, context);
  judge(work, call, result, context);
}

export function judgeWaitingRuns(work: ToolWork, context: WorkContext): void {
  for (const { call, result, replaces } of work.waiting.values()) {
    work.standings.settled += replaces;
    judge(work, call, result, context);
  }
  work.waiting.clear();
}

function judge(work: ToolWork, call: Call, result: NumberedTurn, context: WorkContext): void {
  const { command = '', shell, at, isRunning } = call;
  const { seq, exitCode, unstatedExit, failed = false, text: output } = result;
  applyCommand(work, call, { seq, exitCode, unstatedExit, output, failed, isUnfinished: isRunning }, context);
  if (isRunning) return;
  const line = context.lineOf(command, shell);
  followHistory(work.history, line, { ...result, seq: call.seq });
  if (failed || exitCode) return;
  const runs = line.checks.length > 0 ? [...work.standings.byCheck.values()].filter(({ run }) => run.at >= at) : [];
  const hasPassed = runs.length > 0 && runs.every(({ run }) => run.result === 'passed');
  noteCommand(work.workingSet, line, { command, exitCode, output, hasPassed }, call.seq);
}
