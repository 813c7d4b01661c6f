import { type Outcome, RUNNING, STOPPED } from '../reading/background-commands.ts';

const MARKER_CHARACTERS = 2_000;
/** A long result is cut, and this note follows its end. */
const SPILL_NOTE = /\n\n\([^\n]*Full formatted result stored at: [^\n]*\)$/;
const EXIT_MARKER = /(?:^|\n)\[exit code: (-?\d+)\]$/;
const STOPPED_MARKER = /(?:^|\n)\[(?:timed out after|killed by signal:) [^\n]*\](?:\n\[exit code: \w+\])?$/;
/** A shell that lasts between calls has its own words for dying and for timing out. */
const SHELL_DIED = /\n\[shell (?:exited|killed by signal)[^\n]*\]/;
const SHELL_TIMED_OUT = /^Your command timed out after \d+ seconds/;
const JOB_STATUS = /\[status: (\w+)(?:, exit code: (\d+)|, [^\]\n]*)?\]$/;

/** A command's exit code is stored only as a last line of its output, and success not at all. */
export function exitCodeIn(output: string): number | undefined {
  const end = endOf(output);
  if (SHELL_TIMED_OUT.test(output) || STOPPED_MARKER.test(end) || SHELL_DIED.test(`\n${end}`)) return undefined;
  return Number(EXIT_MARKER.exec(end)?.[1] ?? 0);
}

/** A background job's status is the last line of its output. */
export function jobOutcomeIn(output: string): Outcome | undefined {
  const [, status, exitCode] = JOB_STATUS.exec(endOf(output)) ?? [];
  if (status === undefined) return undefined;
  if (status === 'running' || status === 'stopping') return RUNNING;
  if (status !== 'completed') return STOPPED;
  return exitCode === undefined ? {} : { exitCode: Number(exitCode) };
}

function endOf(output: string): string {
  return output.slice(-MARKER_CHARACTERS).trimEnd().replace(SPILL_NOTE, '').trimEnd();
}
