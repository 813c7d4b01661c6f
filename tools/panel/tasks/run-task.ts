// The store's functions are synchronous, and one of them may wait ten minutes for a lock. So each task gets a process
// of its own: the server goes on answering, and a crash or a huge transcript costs only that one answer.
import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { runProcess } from '../../lib/process/run.ts';
import { Failure, failureCodeOf } from '../failure.ts';
import type { Handler } from '../http/route.ts';
import type { TaskAnswer, TaskInput, TaskName } from './table.ts';

const MAX_ANSWER_BYTES = 256 << 20;

export async function runTask<Name extends TaskName>(
  surroundings: Surroundings,
  name: Name,
  input: TaskInput<Name>,
  signal?: AbortSignal,
): Promise<TaskAnswer<Name>> {
  const thisProgram = [process.execPath, ...process.execArgv, ...process.argv.slice(1, 2)];
  const run = await runProcess([...thisProgram, 'task', name, '--json'], {
    surroundings,
    input: JSON.stringify(input),
    maxOutputBytes: MAX_ANSWER_BYTES,
    signal,
  });
  const answer = tryParseJson(run.stdout);
  if (run.exitCode === 0 && answer !== undefined) return answer as TaskAnswer<Name>;

  const { code, message, ...details } = asObject(answer);
  const ending = `The task ${name} ended with ${run.signal ?? `exit ${run.exitCode}`}. ${run.stderr}`.trim();
  const failure = new Failure(failureCodeOf(asString(code)), asString(message) ?? ending, details);
  // The place where it went wrong is in the other process.
  failure.stack = ending;
  throw failure;
}

/** A task that is ended as soon as nobody waits for it. */
export function reading<Name extends TaskName>(name: Name): Handler<TaskInput<Name>, TaskAnswer<Name>> {
  return ({ surroundings }, input, abandoned) => runTask(surroundings, name, input, abandoned);
}

/** A task that goes on to its end even if the page is closed. */
export function acting<Name extends TaskName>(name: Name): Handler<TaskInput<Name>, TaskAnswer<Name>> {
  return ({ surroundings }, input) => runTask(surroundings, name, input);
}
