// The store's functions are synchronous, and one of them may wait ten minutes for a lock. So a server gives each call a
// process of its own: it goes on answering, and a crash or a huge transcript costs only that one answer.
import type { Call, Verb } from '../cli/verb.ts';
import { type ErrorCode, EXIT_CODES, KitError } from '../errors/errors.ts';
import { asObject, tryParseJson } from '../json/json.ts';
import type { Surroundings } from '../places/user-folders.ts';
import { runProcess, shellExitCode } from '../process/run.ts';
import { type Executable, executableOf } from './executable.ts';
import { TASK_FLAG, type Task } from './request.ts';

export interface TaskOptions {
  readonly surroundings: Surroundings;
  /** Ends the task and all that it started. The exit code is then 143. */
  readonly signal?: AbortSignal;
  /** How much of the end of each stream is kept: 16 MiB by default. */
  readonly maxOutputBytes?: number;
  onStdout?(chunk: Buffer): void;
  onStderr?(chunk: Buffer): void;
}

export interface TaskResult {
  readonly exitCode: number;
  /** A signal that was sent to this process, and passed on to the task. */
  readonly stopSignal: NodeJS.Signals | undefined;
  readonly stdout: string;
  readonly stderr: string;
  /** What the cap has cut from the start of each stream. */
  readonly omittedBytes: { readonly stdout: number; readonly stderr: number };
}

/** Runs a verb in a child process, and gives what the command line would have printed. */
export async function runTask(program: Executable, task: Task, options: TaskOptions): Promise<TaskResult> {
  const run = await runProcess([...executableOf(program), TASK_FLAG], { ...options, input: JSON.stringify(task) });
  const { stoppedBy, stdout, stderr, omittedBytes } = run;
  const stopSignal = stoppedBy === 'abort' || stoppedBy === 'timeout' ? undefined : stoppedBy;
  return { exitCode: shellExitCode(run), stopSignal, stdout, stderr, omittedBytes };
}

/** Gives the verb's JSON, also where it is a verdict such as FAIL. A failure is thrown as the verb threw it. */
export async function runTaskForJson(program: Executable, task: Task, options: TaskOptions): Promise<unknown> {
  const { exitCode, stdout, stderr, omittedBytes } = await runTask(program, { ...task, json: true }, options);
  const name = `${program.name} ${task.verb}`;
  if (omittedBytes.stdout > 0) throw new KitError('io', `The answer of "${name}" is too large.`);
  const answer = tryParseJson(stdout);
  const { ok, code, message, ...details } = asObject(answer);
  const hasFailed = exitCode !== 0 && ok === false && typeof code === 'string' && typeof message === 'string';
  if (answer !== undefined && !hasFailed) return answer;
  if (hasFailed && isErrorCode(code)) throw new KitError(code, message, details);

  const ending = `"${name}" ended with exit ${exitCode}. ${stderr}`.trim();
  const error = new Error(hasFailed ? message : ending);
  // The place where it went wrong is in the other process.
  error.stack = ending;
  throw error;
}

/** `callVerb` in a child process. `Called` is the type of the verb that the task names, which must print nothing itself. */
export async function runTaskForOutcome<Called extends Verb>(
  program: Executable,
  task: Task & Call<Called['options']>,
  options: TaskOptions,
): Promise<Awaited<ReturnType<Called['run']>>> {
  const outcome = await runTaskForJson(program, { ...task, wholeOutcome: true }, options);
  return outcome as Awaited<ReturnType<Called['run']>>;
}

function isErrorCode(code: string): code is ErrorCode {
  return Object.hasOwn(EXIT_CODES, code);
}
