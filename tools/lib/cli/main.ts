import { lockNotices } from '../files/lock-notices.ts';
import { currentSurroundings } from '../places/user-folders.ts';
import { TASK_FLAG } from '../tasks/request.ts';
import { processIo } from './process-io.ts';
import { type Program, runCommandLine } from './program.ts';

/** Binds a program to this process: its arguments, folder, environment, streams and exit code. */
export async function runProgram(program: Program): Promise<void> {
  const words = process.argv.slice(2);
  const context = { surroundings: currentSurroundings(), io: processIo(), ownProcess: process };
  lockNotices.name = program.name;
  if (words.length === 1 && words[0] === TASK_FLAG) {
    process.exitCode = await (await import('../tasks/answer-task.ts')).answerTask(program, context);
    return;
  }
  lockNotices.inform = context.io.inform;
  process.exitCode = await runCommandLine(program, words, { ...context, argv: process.argv });
}
