import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { isTerminal } from '../cli/terminal.ts';
import type { Surroundings } from '../places/user-folders.ts';
import { endTree } from './end-tree.ts';
import { OutputTail } from './output-tail.ts';
import { resolveCommand } from './resolve-command.ts';
import { nodeChildProcess } from './slow-builtins.ts';
import { explainStartFailure } from './start-error.ts';
import { onStopSignal } from './stop-signals.ts';

const DEFAULT_MAX_OUTPUT_BYTES = 16 << 20;
/** A background process may hold the pipes open long after the program itself has exited. */
const PIPES_LINGER_MS = 1_000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const TIMEOUT_EXIT_CODE = 124;

export interface RunOptions {
  /** The child's folder and its whole environment. The program is looked up on this PATH. */
  readonly surroundings: Surroundings;
  /** Written to stdin, which is then ended. Without it, stdin is empty. */
  readonly input?: string | Uint8Array;
  /** `stdin` hands ours on. `terminal` hands on all three streams and leaves Ctrl-C to the child. */
  readonly inherit?: 'stdin' | 'terminal';
  readonly timeoutMs?: number;
  /** How much of the end of each stream the result keeps. The callbacks see all of it. */
  readonly maxOutputBytes?: number;
  readonly signal?: AbortSignal;
  onStart?(pid: number): void;
  onStdout?(chunk: Buffer): void;
  onStderr?(chunk: Buffer): void;
}

/** Why we ended a child: its time limit, the `AbortSignal`, or a signal that was sent to this process. */
export type StopCause = 'timeout' | 'abort' | NodeJS.Signals;

export interface RunResult {
  /** `null` where a signal ended it. */
  readonly exitCode: number | null;
  readonly signal: NodeJS.Signals | null;
  /** A signal here was meant for this process, so the caller should wind up too. */
  readonly stoppedBy: StopCause | undefined;
  readonly stdout: string;
  readonly stderr: string;
  readonly omittedBytes: { readonly stdout: number; readonly stderr: number };
  readonly durationMs: number;
}

/** Runs a program, with no shell, to its end. Rejects with `StartError` if it never ran, or with a callback's error. */
export async function runProcess(command: readonly string[], options: RunOptions): Promise<RunResult> {
  const startedAt = performance.now();
  let child: ChildProcess | undefined;
  let stoppedBy: StopCause | undefined;
  let ending: Promise<void> | undefined;
  const stop = (cause: StopCause): void => {
    if (child?.pid === undefined || stoppedBy) return;
    stoppedBy = cause;
    ending = endTree(child.pid, cause === 'timeout' || cause === 'abort' ? 'SIGTERM' : cause);
  };
  const callbackErrors: unknown[] = [];
  const guarded = (callback: () => void): void => {
    try {
      callback();
    } catch (error) {
      callbackErrors.push(error);
      stop('abort');
    }
  };

  // Before the child exists, so that no signal can fall in between and leave it behind.
  const stopWatching = watchForStop(options, stop);
  try {
    child = await start(command, options);
    const { pid = 0 } = child;
    const stdout = capture(child.stdout, options, (chunk) => guarded(() => options.onStdout?.(chunk)));
    const stderr = capture(child.stderr, options, (chunk) => guarded(() => options.onStderr?.(chunk)));
    guarded(() => options.onStart?.(pid));
    if (options.signal?.aborted) stop('abort');
    // A child may exit without reading its input; its exit code tells the rest.
    child.stdin?.on('error', () => {}).end(stoppedBy ? undefined : options.input);
    await untilClosed(child);
    await ending;
    if (callbackErrors.length > 0) throw callbackErrors[0];
    const [out, err] = [stdout.finish(), stderr.finish()];
    return {
      exitCode: child.exitCode,
      signal: child.signalCode,
      stoppedBy,
      stdout: out.text,
      stderr: err.text,
      omittedBytes: { stdout: out.omittedBytes, stderr: err.omittedBytes },
      durationMs: Math.round(performance.now() - startedAt),
    };
  } finally {
    stopWatching();
  }
}

/** What a shell would report: the child's own code, 124 after a timeout, or 128 plus the signal's number. */
export function shellExitCode({ exitCode, signal, stoppedBy }: RunResult): number {
  if (stoppedBy === 'timeout') return TIMEOUT_EXIT_CODE;
  const fatal = stoppedBy === 'abort' ? 'SIGTERM' : (stoppedBy ?? signal);
  return fatal ? 128 + constants.signals[fatal] : (exitCode ?? 1);
}

async function start(command: readonly string[], { surroundings, inherit, input }: RunOptions): Promise<ChildProcess> {
  const { file, args, verbatim } = resolveCommand(command, surroundings);
  const ownStdin = input === undefined ? 'ignore' : 'pipe';
  const output = inherit === 'terminal' ? 'inherit' : 'pipe';
  const needsTerminal = inherit === 'terminal' || (inherit === 'stdin' && isTerminal(0));
  try {
    const child = nodeChildProcess().spawn(file, args, {
      cwd: surroundings.cwd,
      env: surroundings.env,
      stdio: [inherit && input === undefined ? 'inherit' : ownStdin, output, output],
      // A group of its own lets us end even orphaned descendants, but it cuts the child off from the terminal.
      detached: process.platform !== 'win32' && !needsTerminal,
      windowsHide: !needsTerminal,
      windowsVerbatimArguments: verbatim,
    });
    await once(child, 'spawn');
    return child;
  } catch (error) {
    throw explainStartFailure(command[0] ?? '', error);
  }
}

function watchForStop({ timeoutMs, signal, inherit }: RunOptions, stop: (cause: StopCause) => void): () => void {
  const timer =
    timeoutMs === undefined ? undefined : setTimeout(stop, Math.min(timeoutMs, LONGEST_TIMER_MS), 'timeout');
  const abort = (): void => stop('abort');
  signal?.addEventListener('abort', abort);
  const releaseSignals = onStopSignal((received) => {
    if (received !== 'SIGINT' || inherit !== 'terminal') stop(received);
  });
  return () => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
    releaseSignals();
  };
}

function capture(stream: ChildProcess['stdout'], options: RunOptions, observe: (chunk: Buffer) => void): OutputTail {
  const tail = new OutputTail(options.maxOutputBytes ?? DEFAULT_MAX_OUTPUT_BYTES);
  stream?.on('data', (chunk: Buffer) => {
    tail.add(chunk);
    observe(chunk);
  });
  return tail;
}

async function untilClosed(child: ChildProcess): Promise<void> {
  const closePipes = (): void => {
    for (const pipe of child.stdio) pipe?.destroy();
  };
  let linger: NodeJS.Timeout | undefined;
  child.once('exit', () => {
    // One more turn of the event loop reads what is already in the pipes, however late the timer fires.
    linger = setTimeout(() => setImmediate(closePipes), PIPES_LINGER_MS);
  });
  await once(child, 'close');
  clearTimeout(linger);
}
