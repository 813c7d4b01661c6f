// The variables that a command line sets for itself, as far as its text shows their values.
import path from 'node:path';
import type { Redirect, SimpleCommand, Word, WordPart } from '../../lib/shell/syntax.ts';
import { wordOf } from '../../lib/shell/words.ts';

export type Variables = Map<string, string>;

/** Stands for any temp file or folder whose name was made at run time. */
const TEMP_PATH = '$TMPDIR/temp';
const MAKES_A_TEMP_PATH = /\bmktemp\b|New-TemporaryFile|GetTemp(?:Path|FileName)|\$env:TE?MP\b/i;
const NAMES_THE_START = /^\$(?:\((?:pwd|git rev-parse --show-toplevel)\)|PWD|\{PWD\})$/;
const MAX_VALUE_LENGTH = 1000;
const MAX_WORDS_IN_A_VALUE = 30;
/** Each `cd` adds to the path of all that follows it. */
const MAX_PATH_LENGTH = 500;
const UNKNOWN_PATH = '$UNKNOWN';

export function assign(variables: Variables, name: string, value: Word): void {
  const text = filledIn(value, variables).text;
  if (MAKES_A_TEMP_PATH.test(text)) variables.set(name, TEMP_PATH);
  else if (text.length <= MAX_VALUE_LENGTH && !/[$`]\(|`/.test(text)) variables.set(name, text);
  else variables.delete(name);
}

export function withVariables(command: SimpleCommand, variables: Variables): SimpleCommand {
  const words = command.words.flatMap((word) => splitIfBare(word, filledIn(word, variables)));
  return { ...command, words, redirects: redirectsWithVariables(command.redirects, variables) };
}

export function redirectsWithVariables(redirects: readonly Redirect[], variables: Variables): Redirect[] {
  return redirects.map((redirect) => ({ ...redirect, target: filledIn(redirect.target, variables) }));
}

/** With forward slashes. A path that begins with a variable or `~` is taken to be absolute. */
export function resolveIn(folder: string, written: string): string {
  if (NAMES_THE_START.test(written)) return '.';
  const plain = written.replaceAll('\\', '/');
  const resolved = /^(?:[/~$%]|[A-Za-z]:)/.test(plain) ? plain : path.posix.join(folder, plain);
  return resolved.length <= MAX_PATH_LENGTH ? resolved : UNKNOWN_PATH;
}

function filledIn(word: Word, variables: Variables): Word {
  if (word.parts.every(({ type }) => type === 'literal')) return word;
  return wordOf(
    word.parts.map((part): WordPart => {
      const value = knownValue(part, variables);
      return value === undefined ? part : { type: 'literal', text: value, quoted: true };
    }),
  );
}

function knownValue(part: WordPart, variables: Variables): string | undefined {
  if (part.type === 'variable') return variables.get(part.name);
  return part.type === 'computed' && MAKES_A_TEMP_PATH.test(part.text) ? TEMP_PATH : undefined;
}

/** `$RUN` may hold a program and its arguments. */
function splitIfBare({ parts }: Word, filled: Word): Word[] {
  const [only] = parts;
  const isBare = parts.length === 1 && only?.type === 'variable' && !only.quoted && filled.text !== only.text;
  if (!isBare) return [filled];
  const texts = filled.text.split(/\s+/, MAX_WORDS_IN_A_VALUE).filter(Boolean);
  if (texts.length >= MAX_WORDS_IN_A_VALUE - 1) return [filled];
  return texts.map((text) => wordOf([{ type: 'literal', text, quoted: true }]));
}
