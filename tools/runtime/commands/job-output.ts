import { inform, STDERR, STDOUT, writeRaw } from '../../lib/cli/output.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { count, withCommas } from '../../lib/text/wording.ts';
import type { JobResult } from '../jobs/job.ts';
import type { JobObserver } from '../jobs/runner.ts';
import type { JobStatus, OpenStep } from '../jobs/status.ts';
import { FAILURE_EXIT_CODES } from './shared-options.ts';

const NEWLINE = 10;
const REDRAW_MS = 250;

export const JOB_EXIT_CODES = {
  0: "Done. If a step fails, the exit code is that step's",
  ...FAILURE_EXIT_CODES,
  3: 'A step is denied',
  124: 'A step reached its time limit',
};

/** Runs a job with its steps' output passed through and progress on a terminal. Stdout is left to the steps. */
export async function showJob(json: boolean, run: (observer: JobObserver) => Promise<JobResult>): Promise<Outcome> {
  const progress = startProgress();
  let line = '';
  let isMidLine = false;
  const draw = (): void => {
    // Drawing would overwrite what a step has printed so far.
    if (!isMidLine) progress.update(line);
  };
  const passTo = (descriptor: number) => (chunk: Buffer) => {
    progress.clear();
    writeRaw(descriptor, chunk);
    isMidLine = chunk.at(-1) !== NEWLINE;
  };
  const timer = setInterval(draw, REDRAW_MS).unref();
  const { status, stop } = await run({
    onStep(_step, finished, total) {
      line = `${withCommas(finished)} of ${count(total, 'step')} finished`;
      draw();
    },
    onStdout: passTo(json ? STDERR : STDOUT),
    onStderr: passTo(STDERR),
  }).finally(() => {
    clearInterval(timer);
    progress.clear();
  });
  if (stop) inform(`handoff-runtime: ${stop.message}`);
  inform(describeProgress(status));
  const exitCode = stop?.exitCode ?? 0;
  return { json: { ...status, exit_code: exitCode }, exitCode };
}

export function describeStatus(status: JobStatus): string {
  return [describeProgress(status), ...status.open_steps.map(describeStep)].join('\n');
}

function describeProgress({ session, state, steps_total, steps_done, steps_skipped }: JobStatus): string {
  const skipped = steps_skipped > 0 ? `, ${withCommas(steps_skipped)} skipped` : '';
  return `Job "${session}": ${state}. ${withCommas(steps_done)} of ${count(steps_total, 'step')} done${skipped}.`;
}

function describeStep({ id, state, exit_code, reason }: OpenStep): string {
  const detail = exit_code === undefined ? (reason ?? '') : `Its exit code was ${exit_code}.`;
  return `  Step "${id}": ${state}. ${detail}`.trimEnd();
}
