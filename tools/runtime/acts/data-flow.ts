// The little that a command line shows of the text which one command hands to the next.
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import { startingPointsOf } from '../../lib/shell/written-files.ts';
import { UNKNOWN } from './expand.ts';

const PLACEHOLDER = '{}';

/** The output of `echo`, of a plain `printf`, and of `cat` with a heredoc. */
export function printedBy(command: SimpleCommand): string | undefined {
  const name = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (name === 'cat') return args.length === 0 ? fedText(command.redirects)?.text : undefined;
  if (name !== 'echo' && name !== 'printf') return undefined;
  const text = args.filter((arg, index) => index > 0 || !/^(?:-[neE]+|%s(?:\\n)?)$/.test(arg)).join(' ');
  const lines = text.replaceAll('\\n', '\n');
  return /[\\%]/.test(lines) ? undefined : lines;
}

/** The inner command of `find` or `xargs`, with the arguments that they will give it. */
export function withSuppliedArguments(
  inner: SimpleCommand,
  outer: SimpleCommand,
  piped: string | undefined,
): SimpleCommand[] {
  const filledWith = (value: string): SimpleCommand => ({ ...inner, words: inner.words.map(fill(value)) });
  switch (programName(outer)) {
    case 'find':
      return startingPointsOf(outer.words.slice(1)).map(({ text }) => filledWith(`${text}/${UNKNOWN}`));
    case 'xargs': {
      const input = (fedText(outer.redirects)?.text ?? piped ?? UNKNOWN).trim();
      if (inner.words.some(({ text }) => text.includes(PLACEHOLDER))) return input.split('\n').map(filledWith);
      return [{ ...inner, words: [...inner.words, ...input.split(/\s+/).map(literalWord)] }];
    }
    default:
      return [inner];
  }
}

function fill(value: string): (word: Word) => Word {
  return (word) => (word.text.includes(PLACEHOLDER) ? literalWord(word.text.split(PLACEHOLDER).join(value)) : word);
}
