import type { Io, Output } from '../../lib/cli/io.ts';
import { startProgress } from '../../lib/cli/progress.ts';
import type { Outcome } from '../../lib/cli/verb.ts';
import { count, withCommas } from '../../lib/text/wording.ts';
import type { JobResult } from '../jobs/job.ts';
import type { JobObserver } from '../jobs/runner.ts';
import { FAILURE_EXIT_CODES } from './shared-options.ts';
import { describeStatus } from './status-text.ts';

const NEWLINE = 10;
const REDRAW_MS = 250;
const MAX_STEPS_NAMED = 10;

export const JOB_EXIT_CODES = {
  0: "Done. If a step fails, the exit code is that step's",
  ...FAILURE_EXIT_CODES,
  3: 'A step is denied',
  124: 'A step reached its time limit',
};

/** Runs a job with its steps' output passed through and progress on a terminal. Stdout is left to the steps. */
export async function showJob(
  io: Io,
  json: boolean,
  run: (observer: JobObserver) => Promise<JobResult>,
): Promise<Outcome> {
  const progress = startProgress(io);
  let line = '';
  let isMidLine = false;
  const draw = (): void => {
    // Drawing would overwrite what a step has printed so far.
    if (!isMidLine) progress.update(line);
  };
  const passTo = (output: Output) => (chunk: Buffer) => {
    progress.clear();
    output.write(chunk);
    isMidLine = chunk.at(-1) !== NEWLINE;
  };
  const timer = setInterval(draw, REDRAW_MS).unref();
  const { status, exitCode } = await run({
    onStep(_step, finished, total) {
      line = `${withCommas(finished)} of ${count(total, 'step')} finished`;
      draw();
    },
    onFailure({ message }) {
      progress.clear();
      io.inform(`handoff-runtime: ${message}`);
    },
    onStdout: passTo(json ? io.stderr : io.stdout),
    onStderr: passTo(io.stderr),
  }).finally(() => {
    clearInterval(timer);
    progress.clear();
  });
  io.inform(describeStatus(status, MAX_STEPS_NAMED));
  return { json: { ...status, exit_code: exitCode }, exitCode };
}
