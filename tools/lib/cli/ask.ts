import { KitError } from '../errors/errors.ts';
import { drain } from '../files/byte-source.ts';
import { inform, STDERR, STDOUT, writeRaw } from './output.ts';
import { table } from './table.ts';
import { isTerminal } from './terminal.ts';

const STDIN = 0;

export function isOnTerminal(): boolean {
  return isTerminal(STDIN) && isTerminal(STDOUT);
}

/** One line from the person at the terminal. An empty one gives `usual`. */
export function ask(question: string, usual: string): string {
  writeRaw(STDERR, `${question} [${usual}] `);
  for (const line of drain(STDIN)) return line.toString().trim() || usual;
  throw new KitError('usage', 'No answer was given, so nothing was done.');
}

export function choose<Choice>(
  heading: string,
  choices: readonly Choice[],
  describe: (choice: Choice) => string[],
): Choice {
  inform(
    `${heading}\n${table(
      choices.map((choice, index) => [`${index + 1}.`, ...describe(choice)]),
      '  ',
    )}`,
  );
  for (;;) {
    const chosen = choices[Number(ask('Number', '1')) - 1];
    if (chosen !== undefined) return chosen;
    inform(`Type a number from 1 to ${choices.length}, or Ctrl-C to leave.`);
  }
}
