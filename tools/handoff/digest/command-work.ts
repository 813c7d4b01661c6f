// What one result of a shell command adds to the record: its edits, its checks, or its failure.
import type { Observed } from '../checks/evidence.ts';
import { type CheckedLine, judgeLine } from '../checks/judge-line.ts';
import { forgetMendedBy, recordRun, rememberedParts } from '../checks/standings.ts';
import { holds } from '../shell/facts.ts';
import { type LineStep, routeThroughFile } from '../shell/line.ts';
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

export interface Answer extends Observed {
  readonly seq: number;
}

export function applyCommand(work: ToolWork, call: Call, answer: Answer, context: WorkContext): void {
  if (call.command === undefined || neverRan(answer)) return;
  const line = context.lineOf(call.command, call.shell);
  for (const [index, { writes, route }] of line.steps.entries()) {
    const at = momentWithin(call.at, index, line.steps.length);
    const attempt = { seq: call.seq, at, confirmed: answer.exitCode === 0, byShell: true };
    for (const file of writes) recordEdit(work.edits, file, attempt);
    for (const file of [route.savedTo, route.copiedTo]) if (file !== undefined) noteOutputFile(work.calls, file, call);
  }
  for (const step of line.steps.filter((step) => hasDoneItsWork(step, line, answer)))
    forgetMendedBy(work.standings, step);
  const hasAFailedCheck = applyChecks(work, call, line, answer, context);
  if (answer.exitCode === 0) {
    work.failures = withoutMended(work.failures, line);
  } else if (!hasAFailedCheck) {
    recordFailure(work.failures, line, answer, { seq: answer.seq, at: call.at, command: call.listed?.command ?? '' });
  }
  if (line.checks.length === 0)
    applyShownOutput(
      work,
      call,
      line.steps.flatMap(({ shows }) => shows),
      answer,
      context,
    );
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
    const route = routeThroughFile(isAllOutput ? { ...step.route, savedTo: only.file } : step.route, shown);
    return { ...step, shows: [], route: route ?? step.route };
  });
  const checks = line.checks.map(({ check, step }) => ({ check, step: steps[line.steps.indexOf(step)] ?? step }));
  const exitCode = call.listed?.exitCode ?? undefined;
  applyChecks(
    work,
    call,
    { ...line, steps, checks },
    { seq, output, exitCode, failed: false, isUnfinished: call.isRunning },
    context,
  );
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
  });
  for (const { stepIndex, ...judged } of runs) {
    const at = momentWithin(call.at, stepIndex, line.steps.length);
    const run = { ...judged, at, seq: answer.seq, command: call.listed?.command ?? '', output: answer.output };
    recordRun(standings, run, edits.lastToCode?.at ?? 0);
  }
  return runs.some(({ result }) => result === 'failed');
}

/** A formatter or an `rm` is taken at its word unless the line failed. Any other step must be seen to succeed. */
function hasDoneItsWork(
  { writes, role, fact }: LineStep,
  { onSuccess }: CheckedLine,
  { exitCode, failed, isUnfinished }: Answer,
): boolean {
  if (writes.length > 0) return !exitCode && !failed && !isUnfinished;
  return role === 'works' && exitCode === 0 && holds(onSuccess, fact);
}

function neverRan({ failed, exitCode, output }: Answer): boolean {
  return failed && exitCode === undefined && NEVER_RAN.test(output);
}
