import type { Surroundings } from '../../lib/places/user-folders.ts';
import { shellCommand } from '../../lib/process/resolve-command.ts';
import { runProcess, shellExitCode } from '../../lib/process/run.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';

const TIMEOUT_MS = 30_000;
const MAX_CAUSE_CHARS = 300;

export interface Trial {
  readonly exitCode: number;
  readonly stdout: string;
  /** How it failed, as the end of a sentence. `undefined` where it did not. */
  readonly failure: string | undefined;
}

/** Runs a line through the shell, as a harness would, with an event that asks nothing of a hook. */
export function tryCommand(line: string, surroundings: Surroundings): Promise<Trial> {
  return tryProgram(shellCommand(line, surroundings), '{}', surroundings);
}

export async function tryProgram(
  command: readonly string[],
  input: string,
  surroundings: Surroundings,
): Promise<Trial> {
  const run = await runProcess(command, { surroundings, input, timeoutMs: TIMEOUT_MS });
  const exitCode = shellExitCode(run);
  const lines = run.stderr.trim().split('\n');
  const cause = ellipsize(
    redact(oneLine(lines.find((said) => /^\w*Error\b/.test(said)) ?? lines[0] ?? '')),
    MAX_CAUSE_CHARS,
  );
  const failure = exitCode === 0 ? undefined : `exit ${exitCode}${cause && ` (${cause})`}`;
  return { exitCode, stdout: run.stdout.trim(), failure };
}
