// The little that a command line shows of the text which one command hands to the next.
import type { SimpleCommand, Word } from '../../lib/shell/syntax.ts';
import { fedText } from '../../lib/shell/unwrap.ts';
import { literalWord, programName } from '../../lib/shell/words.ts';
import { startingPointsOf } from '../../lib/shell/written-files.ts';
import type { Policy } from '../policy/policy.ts';
import { matchesAny } from '../policy/wildcard.ts';
import { UNKNOWN } from './expand.ts';

const PLACEHOLDER = '{}';
const FIND_ALTERNATIVES = ['-o', '-or', ',', '!', '-not'];
const FIND_ACTION = /^-(?:delete|exec|ok)/;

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

/** For an interpreter: it is given no script, no option and no other input. */
export function takesCodeFromPipe({ words, redirects }: SimpleCommand): boolean {
  return (words[1]?.text ?? '-') === '-' && !redirects.some(({ operator }) => operator.startsWith('<'));
}

/** The inner command of `find` or `xargs`, with the arguments that they will give it. */
export function withSuppliedArguments(
  inner: SimpleCommand,
  outer: SimpleCommand,
  piped: string | undefined,
  policy: Policy,
): SimpleCommand[] {
  const filledWith = (value: string): SimpleCommand => ({ ...inner, words: inner.words.map(fill(value)) });
  switch (programName(outer)) {
    case 'find': {
      const name = disposableNameSought(outer, policy) ?? UNKNOWN;
      return startingPointsOf(outer.words.slice(1)).map(({ text }) => filledWith(`${text}/${name}`));
    }
    case 'xargs': {
      const input = (fedText(outer.redirects)?.text ?? piped ?? UNKNOWN).trim();
      if (inner.words.some(({ text }) => text.includes(PLACEHOLDER))) return input.split('\n').map(filledWith);
      return [{ ...inner, words: [...inner.words, ...input.split(/\s+/).map(literalWord)] }];
    }
    default:
      return [inner];
  }
}

/** `*.pyc` for `find . -name '*.pyc' -delete`: a disposable name, where `find` acts on nothing of another name. */
export function disposableNameSought(command: SimpleCommand, policy: Policy): string | undefined {
  if (programName(command) !== 'find') return undefined;
  const args = command.words.map(({ text }) => text);
  if (args.some((arg) => FIND_ALTERNATIVES.includes(arg) || arg.includes(UNKNOWN))) return undefined;
  const first = args.findIndex((arg) => arg === '-name' || FIND_ACTION.test(arg));
  const name = args[first] === '-name' ? args[first + 1] : undefined;
  return name !== undefined && matchesAny(name, policy.disposable_folders) ? name : undefined;
}

function fill(value: string): (word: Word) => Word {
  return (word) => (word.text.includes(PLACEHOLDER) ? literalWord(word.text.split(PLACEHOLDER).join(value)) : word);
}
