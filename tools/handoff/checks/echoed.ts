// Task runners print the commands that they run, and so tell what a task means in this project.
import type { ScopedCheck } from './run.ts';

/** `$ vitest run` from bun, yarn and mise, `> vitest run` from npm and pnpm, and `task: [test] go test` from Task. */
const ECHO = /^(?:(?:\[[\w:.-]+\] |[\w@/.-]+ [\w:.-]+: ?)?\$|>|task: \[[\w:.-]+\]) (\S[^\n]{0,400})$/gm;
/** These print the command with nothing in front. */
const ECHOES_PLAINLY = /^(?:make|just)\b/;
const MAX_ECHOES = 40;
const PLAIN_LINES = 6;
const START_LENGTH = 2000;

export interface EchoedLines {
  /** Those that are marked as commands. */
  readonly marked: readonly string[];
  /** The first lines of the output, whatever they are. */
  readonly first: readonly string[];
}

export function echoedLines(output: string): EchoedLines {
  const marked = new Set<string>();
  for (const [, line = ''] of output.matchAll(ECHO)) {
    if (marked.add(line.trim()).size >= MAX_ECHOES) break;
  }
  return { marked: [...marked], first: output.slice(0, START_LENGTH).split('\n', PLAIN_LINES) };
}

/** The checks that a task was seen to run. */
export function echoedChecks(
  task: ScopedCheck,
  { marked, first }: EchoedLines,
  checksIn: (commandLine: string) => readonly ScopedCheck[],
): ScopedCheck[] {
  const lines = new Set(ECHOES_PLAINLY.test(task.name) ? [...first, ...marked] : marked);
  const isAnother = ({ name, args }: ScopedCheck): boolean => name !== task.name || args.length > task.args.length;
  return [...lines].flatMap(checksIn).filter(isAnother).slice(0, MAX_ECHOES);
}
