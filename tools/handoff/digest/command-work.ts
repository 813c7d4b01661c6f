// What one result of a shell command adds to the record: its edits, its checks, or its failure.

import { once } from '../../lib/laziness/once.ts';
import type { Observed } from '../checks/evidence.ts';
import { type CheckedLine, judgeLine } from '../checks/judge-line.ts';
import { mendedBy } from '../checks/mended.ts';
import { failureLines } from '../checks/output/failure-lines.ts';
import { visitsShownIn } from '../checks/reach.ts';
import { failingOutputs, recordRun, rememberedParts, settleWhere } from '../checks/standings.ts';
import { followStash, usesTheStash } from '../checks/stash.ts';
import { routeThroughFile } from '../shell/line.ts';
import { TO_THE_LOG } from '../shell/output-route.ts';
import type { ShownFile } from '../shell/shown-files.ts';
import { type Call, noteOutputFile } from './calls.ts';
import { momentWithin } from './clock.ts';
import { recordEdit } from './edits.ts';
import { recordFailure, withoutMended } from './failed-commands.ts';
import type { ToolWork } from './tool-work.ts';
import type { WorkContext } from './work-context.ts';

/** A harness's words for a command that it did not start. */
const NEVER_RAN =
  /^.{0,80}\b(?:doesn't want to proceed|rejected|denied|declined|blocked|not allowed|Sibling tool call errored|cancell?ed)\b/is;

const MAX_KEPT_OUTPUT_LENGTH = 10_000;

export interface Answer extends Observed {
  readonly seq: number;
}

export function applyCommand(work: ToolWork, call: Call, answer: Answer, context: WorkContext): void {
  call.hasReported = true;
  if (call.command === undefined || neverRan(answer)) return;
  const line = context.lineOf(call.command, call.shell);
  for (const [index, { writes, route }] of line.steps.entries()) {
    const at = momentWithin(call.at, index, line.steps.length);
    const attempt = { seq: call.seq, at, confirmed: answer.exitCode === 0, byShell: true };
    for (const file of writes) recordEdit(work.edits, file, attempt);
    for (const file of [route.savedTo, route.copiedTo]) if (file !== undefined) noteOutputFile(work.calls, file, call);
  }
  const isMended = mendedBy(line, answer, context.relative);
  if (isMended) settleWhere(work.standings, isMended);
  const hasAFailedCheck = applyChecks(work, call, line, answer, context);
  if (answer.exitCode === 0 || answer.unstatedExit === 'presumed_zero') {
    work.failures = withoutMended(work.failures, line);
  } else if (!hasAFailedCheck) {
    recordFailure(work.failures, line, answer, { seq: answer.seq, at: call.at, command: call.listed?.command ?? '' });
  }
  const shown = line.steps.flatMap(({ shows }) => shows);
  if (line.checks.length === 0) applyShownOutput(work, call, shown, answer, context);
}

/** Where the agent reads the file that an earlier command's output went to, that is the command's output. */
export function applyShownOutput(
  work: ToolWork,
  reader: Call,
  shown: readonly ShownFile[],
  { seq, output }: Answer,
  context: WorkContext,
): void {
  const [only] = shown;
  const call =
    only && shown.every(({ file }) => file === only.file) ? work.calls.byOutputFile.get(only.file) : undefined;
  if (!only || call?.command === undefined || call === reader) return;
  const line = context.lineOf(call.command, call.shell);
  const steps = line.steps.map((step) => {
    const isAllOutput = step.route.savedTo === undefined && step.route.copiedTo !== only.file;
    const route = routeThroughFile(isAllOutput ? { ...step.route, savedTo: only.file } : step.route, [only]);
    return { ...step, shows: [], route: route ?? step.route };
  });
  const checks = line.checks.map(({ check, step }) => ({ check, step: steps[line.steps.indexOf(step)] ?? step }));
  const exitCode = call.listed?.presumed ? undefined : (call.listed?.exitCode ?? undefined);
  const answer = { seq, output, exitCode, failed: false, isUnfinished: call.isRunning };
  applyChecks(work, call, { ...line, steps, checks }, answer, context);
}

/** A file tool shows the whole file, or a part that it does not name. */
export function asShown(file: string): ShownFile {
  return { file, route: TO_THE_LOG, isSearched: false };
}

/** Returns whether one failed. */
function applyChecks(work: ToolWork, call: Call, line: CheckedLine, answer: Answer, context: WorkContext): boolean {
  const { standings, edits } = work;
  const runs = judgeLine(line, answer, {
    checksIn: context.checksIn,
    partsOf: (task) => rememberedParts(standings, task),
    failingOutputsOf: (check) => failingOutputs(standings, check),
  });
  const visitsOf = visitsShownIn(answer.output);
  const reasons = once(() => worthKeeping(answer.output));
  for (const [index, step] of line.steps.entries()) {
    if (usesTheStash(step)) followStash(standings, step);
    for (const { step: _, ...judged } of runs.filter((run) => run.step === step)) {
      const at = momentWithin(call.at, index, line.steps.length);
      const output = judged.result === 'failed' ? reasons() : '';
      const run = { ...judged, at, output, seq: answer.seq, command: call.listed?.command ?? '' };
      recordRun(standings, run, visitsOf(run), edits.lastToCode?.at ?? 0);
    }
  }
  return runs.some(({ result }) => result === 'failed');
}

/**
 * Most failures are mended before a brief needs their lines. So an output is searched at once only if it is too large
 * to keep.
 */
function worthKeeping(output: string): string {
  return output.length <= MAX_KEPT_OUTPUT_LENGTH ? output : failureLines(output).join('\n');
}

function neverRan({ failed, exitCode, unstatedExit, output }: Answer): boolean {
  return failed && (exitCode ?? unstatedExit) === undefined && NEVER_RAN.test(output);
}
