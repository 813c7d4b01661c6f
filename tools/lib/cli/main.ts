import { currentSurroundings } from '../places/user-folders.ts';
import { TASK_FLAG } from '../tasks/request.ts';
import { processIo } from './process-io.ts';
import { type Program, runCommandLine } from './program.ts';

/** Binds a program to this process: its arguments, folder, environment, streams and exit code. */
export async function runProgram(program: Program, words: string[] = process.argv.slice(2)): Promise<void> {
  const context = { surroundings: currentSurroundings(), io: processIo(), ownProcess: process };
  process.exitCode =
    words.length === 1 && words[0] === TASK_FLAG
      ? await (await import('../tasks/answer-task.ts')).answerTask(program, context)
      : await runCommandLine(program, words, { ...context, argv: process.argv });
}
