import { type RunOptions, type RunResult, runProcess, shellExitCode } from '../../lib/process/run.ts';
import { StartError } from '../../lib/process/start-error.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import type { Ending } from '../log/records.ts';

const START_EXIT_CODES = { missing: 127, unusable: 126 } as const;

export interface Execution {
  readonly ending: Ending;
  /** `undefined` where the program could not be started. */
  readonly result: RunResult | undefined;
}

/** Runs a command that has been allowed and recorded, and hashes all of its output. */
export async function execute(command: readonly string[], options: RunOptions): Promise<Execution> {
  const [stdout, stderr] = [startSha256(), startSha256()];
  const hashes = (): Pick<Ending, 'stdout_sha256' | 'stderr_sha256'> => ({
    stdout_sha256: stdout.digest('hex'),
    stderr_sha256: stderr.digest('hex'),
  });
  try {
    const result = await runProcess(command, {
      ...options,
      onStdout(chunk) {
        stdout.update(chunk);
        options.onStdout?.(chunk);
      },
      onStderr(chunk) {
        stderr.update(chunk);
        options.onStderr?.(chunk);
      },
    });
    const timing = { duration_ms: result.durationMs, stopped_by: result.stoppedBy };
    return { result, ending: { exit_code: shellExitCode(result), ...timing, ...hashes() } };
  } catch (error) {
    if (!(error instanceof StartError)) throw error;
    const ending = { exit_code: START_EXIT_CODES[error.reason], duration_ms: 0, ...hashes() };
    return { result: undefined, ending: { ...ending, error: redact(error.message) } };
  }
}
