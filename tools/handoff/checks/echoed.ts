// Task runners print the commands that they run, and so tell what a task means in this project.
import type { PlannedCheck } from './planned.ts';
import type { ScopedCheck } from './run.ts';

/** `$ vitest run` from bun, yarn and mise, `> vitest run` from npm and pnpm, and `task: [test] go test` from Task. */
const ECHO = /^(?:(?:\[[\w:.-]+\] |[\w@/.-]+ [\w:.-]+: ?)?\$|>|task: \[[\w:.-]+\]) (\S[^\n]{0,400})$/gm;
/** These print the command with nothing in front. */
const ECHOES_PLAINLY = /^(?:make|just)\b/;
const MAX_ECHOES = 40;
const PLAIN_LINES = 6;
const START_LENGTH = 2000;

/** The checks that a task was seen to run, taken to run where it did. */
export function echoedChecks(
  { check }: PlannedCheck,
  output: string,
  checksIn: (commandLine: string) => readonly ScopedCheck[],
): ScopedCheck[] {
  const lines = new Set<string>();
  if (ECHOES_PLAINLY.test(check.name)) {
    for (const line of output.slice(0, START_LENGTH).split('\n', PLAIN_LINES)) lines.add(line);
  }
  for (const [, line = ''] of output.matchAll(ECHO)) {
    if (lines.add(line.trim()).size >= MAX_ECHOES) break;
  }
  return [...lines]
    .flatMap(checksIn)
    .filter(({ name, args }) => name !== check.name || args.length > check.args.length);
}
