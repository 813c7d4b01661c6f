import { closeSync } from 'node:fs';
import { hasErrorCode, KitError } from '../errors/errors.ts';
import type { Surroundings } from '../places/user-folders.ts';
import { withCommas } from '../text/wording.ts';
import { resolveCommand } from './resolve-command.ts';
import { nodeChildProcess } from './slow-builtins.ts';
import { explainStartFailure } from './start-error.ts';
import { withInput } from './sync-input.ts';

const DEFAULT_TIMEOUT_MS = 600_000;
const DEFAULT_MAX_OUTPUT_BYTES = 256 << 20;

export interface SyncRunOptions {
  /** The child's folder and its whole environment. The program is looked up on this PATH. */
  readonly surroundings: Surroundings;
  /** Written to stdin, which is then ended. Without it, stdin is empty. */
  readonly input?: string | Uint8Array;
  /** A descriptor that takes stdout, of any size, in place of the result. */
  readonly stdout?: number;
  readonly timeoutMs?: number;
  readonly maxOutputBytes?: number;
}

export interface SyncRunResult {
  /** `null` where a signal ended it. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stdout: Buffer;
  readonly stderr: string;
}

/**
 * For helpers whose output is data and that leave no process behind. The output is whole or the call throws: `io` past
 * a limit, `StartError` if the program never ran. The child stays in our process group, so Ctrl-C reaches it too.
 */
export function runProcessSync(command: readonly string[], options: SyncRunOptions): SyncRunResult {
  const { surroundings, timeoutMs = DEFAULT_TIMEOUT_MS, maxOutputBytes = DEFAULT_MAX_OUTPUT_BYTES } = options;
  const { file, args, verbatim, stdin, input } = withInput(resolveCommand(command, surroundings), options.input);
  const { status, signal, stdout, stderr, error } = nodeChildProcess().spawnSync(file, args, {
    cwd: surroundings.cwd,
    env: surroundings.env,
    input,
    stdio: [stdin, options.stdout ?? 'pipe', 'pipe'],
    timeout: timeoutMs,
    maxBuffer: maxOutputBytes,
    killSignal: 'SIGKILL',
    windowsHide: true,
    windowsVerbatimArguments: verbatim,
  });
  if (typeof stdin === 'number') closeSync(stdin);
  const [name = ''] = command;
  if (hasErrorCode(error, 'ETIMEDOUT')) throw new KitError('io', `${name} did not finish in ${timeoutMs / 1000} s.`);
  if (hasErrorCode(error, 'ENOBUFS')) {
    throw new KitError('io', `${name} printed more than the limit of ${withCommas(maxOutputBytes)} bytes.`);
  }
  // A child may exit without reading its input, and a sandbox may refuse to end it; the exit code tells the rest.
  const hasRun = status !== null || signal !== null;
  if (error && !hasRun) throw explainStartFailure(name, error);
  return { exitCode: status, signal, stdout: stdout ?? Buffer.alloc(0), stderr: stderr.toString() };
}
