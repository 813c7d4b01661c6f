import type { Command, Redirect, Word, WordPart } from '../syntax.ts';
import { literalWord, scriptsIn, wordOf } from '../words.ts';
import { cmdletNamed } from './aliases.ts';
import { REDIRECT, readOperand } from './read-expression.ts';
import { literal, readBareWord } from './read-text.ts';
import type { PowerShellScanner } from './scanner.ts';

const CALL_OPERATOR = /&(?!&)|\.(?=[\s$'"({])/y;
const SPLAT = /@\w+/y;
const STOP_PARSING = /--%(?=\s)/y;
const VERBATIM_ARGUMENT = /(?:[^\s|"]|"[^"\n]{0,4096}"?){1,4096}/y;

/** A command and its arguments, perhaps after `&` or a dot. `undefined` where none starts here. */
export function readCommand(scanner: PowerShellScanner): Command | undefined {
  const operator = scanner.take(CALL_OPERATOR);
  const words: Word[] = [];
  const redirects: Redirect[] = [];
  for (readRedirects(scanner, redirects); !scanner.take(STOP_PARSING); readRedirects(scanner, redirects)) {
    const word = readArgument(scanner);
    if (!word) return commandOf(words, redirects, operator, scanner);
    words.push(word);
  }
  return commandOf([...words, ...readVerbatim(scanner)], redirects, operator, scanner);
}

/** Adds the redirects that come next, spelled as Bash would, and skips the blanks after them. */
export function readRedirects(scanner: PowerShellScanner, redirects: Redirect[]): void {
  for (scanner.skipBlanks(); ; scanner.skipBlanks()) {
    const written = scanner.take(REDIRECT);
    if (written === undefined) return;
    const stream = written.slice(0, written.indexOf('>'));
    const [operator = '', mergedInto] = written.slice(stream.length).split('&');
    const descriptor = /\d/.test(stream) ? Number(stream) : undefined;
    if (mergedInto) {
      redirects.push({ operator: '>&', descriptor: descriptor ?? 2, target: literalWord(mergedInto) });
      continue;
    }
    scanner.skipBlanks();
    const file = readArgument(scanner);
    const target = file?.text.toLowerCase() === '$null' ? literalWord('/dev/null') : file;
    if (target) redirects.push({ operator: stream === '*' ? `&${operator}` : operator, descriptor, target });
    else scanner.complain(`nothing follows ${written}`);
  }
}

/** A list such as `a, b` is one word, in which each comma is a part of its own. */
export function readArgument(scanner: PowerShellScanner): Word | undefined {
  const items = [readItem(scanner)];
  for (scanner.skipBlanks(); scanner.skip(','); scanner.skipBlanks()) {
    scanner.skipLineBreaks();
    items.push([literal(',', false)], readItem(scanner));
  }
  const parts = items.flat();
  return parts.length > 0 ? wordOf(parts) : undefined;
}

function readItem(scanner: PowerShellScanner): WordPart[] {
  const start = scanner.position;
  if (scanner.take(SPLAT)) return [scanner.computedSince(start, [])];
  if (scanner.peek() === '<') scanner.complain('PowerShell has no < operator');
  const startsWithVariable = scanner.peek() === '$' && scanner.peek(1) !== '(';
  const operand = readOperand(scanner);
  if (!operand) return readBareWord(scanner);
  // Text goes on after a variable, as in `$root\src`, while a string or a bracket ends the argument.
  return startsWithVariable ? [...operand, ...readBareWord(scanner)] : operand;
}

function readVerbatim(scanner: PowerShellScanner): Word[] {
  const words: Word[] = [];
  for (;;) {
    scanner.take(/[^\S\n]+/y);
    const text = scanner.take(VERBATIM_ARGUMENT);
    if (text === undefined) return words;
    words.push(literalWord(text.replaceAll('"', '')));
  }
}

function commandOf(
  words: readonly Word[],
  redirects: readonly Redirect[],
  operator: string | undefined,
  scanner: PowerShellScanner,
): Command | undefined {
  const [name, ...args] = words;
  if (!name) {
    if (operator || redirects.length > 0) scanner.complain('a command is missing');
    return undefined;
  }
  if (name.parts[0]?.type === 'computed' && name.text.startsWith('{')) {
    return { type: 'group', bodies: scriptsIn(name.parts), words: args, redirects };
  }
  const cmdlet = cmdletNamed(name.text);
  if (!cmdlet) return { type: 'simple', assignments: [], words, redirects };
  return { type: 'simple', assignments: [], words: [literalWord(cmdlet), ...args], redirects, writtenName: name };
}
