import { KitError } from '../errors/errors.ts';
import type { Io } from './io.ts';
import { table } from './table.ts';

export function isOnTerminal({ stdin, stdout }: Io): boolean {
  return stdin.isTerminal() && stdout.isTerminal();
}

/** One line from the person at the terminal. An empty one gives `usual`. */
export function ask({ stdin, stderr }: Io, question: string, usual: string): string {
  stderr.write(`${question} [${usual}] `);
  for (const line of stdin.chunks()) return line.toString().trim() || usual;
  throw new KitError('usage', 'No answer was given, so nothing was done.');
}

export function choose<Choice>(
  io: Io,
  heading: string,
  choices: readonly Choice[],
  describe: (choice: Choice) => string[],
): Choice {
  io.inform(
    `${heading}\n${table(
      choices.map((choice, index) => [`${index + 1}.`, ...describe(choice)]),
      '  ',
    )}`,
  );
  for (;;) {
    const chosen = choices[Number(ask(io, 'Number', '1')) - 1];
    if (chosen !== undefined) return chosen;
    io.inform(`Type a number from 1 to ${choices.length}, or Ctrl-C to leave.`);
  }
}
