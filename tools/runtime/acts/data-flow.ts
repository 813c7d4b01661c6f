// The little that a command line shows of the text which one command hands to the next.
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import { UNKNOWN } from './expand.ts';
import { pathsFoundBy } from './found-paths.ts';

const PLACEHOLDER = '{}';
/** With these, `find` prints something other than paths. */
const OTHER_OUTPUT = /^-(?:exec|ok|printf|ls)/;

/** The output of `echo`, of a plain `printf`, of `cat` with a heredoc, and stand-ins for that of `find`. */
export function printedBy(command: SimpleCommand): string | undefined {
  const name = programName(command);
  const args = command.words.slice(1).map(({ text }) => text);
  if (name === 'cat') return args.length === 0 ? fedText(command.redirects)?.text : undefined;
  if (name !== 'echo' && name !== 'printf' && name !== 'write-output') {
    return args.some((arg) => OTHER_OUTPUT.test(arg)) ? undefined : pathsFoundBy(command)?.join('\n');
  }
  const text = args.filter((arg, index) => index > 0 || !/^(?:-[neE]+|%s(?:\\n)?)$/.test(arg)).join(' ');
  const lines = text.replaceAll('\\n', '\n');
  return /[\\%]/.test(lines) ? undefined : lines;
}

/** For an interpreter: it is given no script, no option and no other input. */
export function takesCodeFromPipe({ words, redirects }: SimpleCommand): boolean {
  return (words[1]?.text ?? '-') === '-' && !redirects.some(({ operator }) => operator.startsWith('<'));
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
      return (pathsFoundBy(outer) ?? []).map(filledWith);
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
