import { callVerb } from '../cli/call.ts';
import { createIo, readAll } from '../cli/io.ts';
import { memoryInput } from '../cli/memory-io.ts';
import { loadVerb, type Program } from '../cli/program.ts';
import { report } from '../cli/report.ts';
import type { Context } from '../cli/verb.ts';
import { KitError } from '../errors/errors.ts';
import { asObject, tryParseJson } from '../json/json.ts';
import { TASK_FLAG, type Task } from './request.ts';

/** The child's side of `runTask`. It prints and exits as the command line would. */
export function answerTask(program: Program, { io, ...rest }: Context): Promise<number> {
  const task: Partial<Task> = asObject(tryParseJson(readAll(io.stdin).toString()));
  const context = { ...rest, io: createIo({ ...io, stdin: memoryInput(task.input ?? '') }) };
  return report(program, context, task.json === true, async () => {
    if (typeof task.verb !== 'string') throw new KitError('usage', `${TASK_FLAG} expects a task as JSON on stdin.`);
    const outcome = await callVerb(await loadVerb(program, task.verb), task, context);
    return task.wholeOutcome ? { json: outcome } : outcome;
  });
}
