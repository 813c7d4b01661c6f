import { decodeAnsiC } from './ansi-c.ts';
import { Scanner } from './scanner.ts';
import type { Script, Word, WordPart } from './syntax.ts';
import { scriptsIn, wordOf } from './words.ts';

const UNQUOTED_RUN = /[^ \t\r\n;&|<>()'"\\$`]+/y;
const RUN_IN_QUOTES = /[^"\\$`]+/y;
const RUN_IN_HEREDOC = /[^\\$`]+/y;
const RUN_IN_BRACES = /[^}'"\\$`]+/y;
const VARIABLE_NAME = /[A-Za-z_]\w*|[\d@*#?$!-]/y;
const FALLBACK_OPERATOR = /:?[-=]/y;
const EXTENDED_GLOB = /(?<=[?*+@!])\([^\s()'"\\$`;&<>]+\)/y;
const LINE_CONTINUATION = /\\\r?\n/y;
const MAX_ARITHMETIC_LENGTH = 512;

/** `undefined` where no word starts here. */
export function readWord(scanner: Scanner): Word | undefined {
  const parts: WordPart[] = [];
  for (;;) {
    const run = scanner.take(UNQUOTED_RUN) ?? (parts.length > 0 ? scanner.take(EXTENDED_GLOB) : undefined);
    if (run !== undefined) parts.push(literal(run, false));
    else if (startsProcessSubstitution(scanner)) parts.push(readSubstitution(scanner, false));
    else if (!readQuotedOrExpanded(scanner, parts, false)) break;
  }
  if (parts.length === 0) return undefined;
  scanner.countPiece();
  return wordOf(parts);
}

export function startsProcessSubstitution(scanner: Scanner): boolean {
  return scanner.peek(1) === '(' && (scanner.peek() === '<' || scanner.peek() === '>');
}

/** Text in which only `$`, backticks and backslashes are special, as in a heredoc whose delimiter is not quoted. */
export function readExpandingText(text: string, { state }: Scanner): Word {
  const parts: WordPart[] = [];
  readInterpolated(new Scanner(text, state), RUN_IN_HEREDOC, '$`\\', parts);
  return wordOf(parts);
}

/** Reads `(( … ))`. `undefined`, with nothing consumed, where the two parentheses open subshells instead. */
export function readArithmetic(scanner: Scanner): Word | undefined {
  if (scanner.peek() !== '(' || scanner.peek(1) !== '(') return undefined;
  let open = 1;
  let length = 2;
  for (; open > 0 && length < MAX_ARITHMETIC_LENGTH; length++) {
    if (scanner.peek(length) === '(') open++;
    else if (scanner.peek(length) === ')') open--;
  }
  if (open > 0 || scanner.peek(length) !== ')') return undefined;
  const expression = scanner.source.slice(scanner.position + 2, scanner.position + length - 1);
  scanner.position += length + 1;
  return scanner.nested(() => readExpandingText(expression, scanner)) ?? wordOf([]);
}

function readQuotedOrExpanded(scanner: Scanner, parts: WordPart[], quoted: boolean): boolean {
  if (scanner.take(LINE_CONTINUATION)) return true;
  if (scanner.skip("$'")) {
    parts.push(literal(decodeAnsiC(readEscapedUntil(scanner, "'")), true));
  } else if (scanner.skip("'")) {
    parts.push(literal(scanner.take(/[^']*/y) ?? '', true));
    scanner.expect("'");
  } else if (scanner.skip('"') || scanner.skip('$"')) {
    const partsBefore = parts.length;
    readInterpolated(scanner, RUN_IN_QUOTES, '$`\\"', parts);
    if (parts.length === partsBefore) parts.push(literal('', true));
    scanner.expect('"');
  } else if (scanner.skip('\\')) {
    parts.push(literal(scanner.take(/./sy) ?? '\\', true));
  } else if (scanner.peek() === '$' || scanner.peek() === '`') {
    parts.push(readExpansion(scanner, quoted));
  } else {
    return false;
  }
  return true;
}

function readInterpolated(scanner: Scanner, ordinaryRun: RegExp, escapable: string, parts: WordPart[]): void {
  for (;;) {
    const run = scanner.take(ordinaryRun);
    if (run !== undefined) parts.push(literal(run, true));
    if (scanner.take(LINE_CONTINUATION)) continue;
    if (scanner.skip('\\')) {
      const escapes = !scanner.atEnd && escapable.includes(scanner.peek());
      parts.push(literal(escapes ? scanner.source.charAt(scanner.position++) : '\\', true));
    } else if (scanner.peek() === '$' || scanner.peek() === '`') {
      parts.push(readExpansion(scanner, true));
    } else {
      return;
    }
  }
}

function readExpansion(scanner: Scanner, quoted: boolean): WordPart {
  const start = scanner.position;
  if (scanner.skip('`')) {
    const source = readEscapedUntil(scanner, '`').replace(quoted ? /\\([$`\\"])/g : /\\([$`\\])/g, '$1');
    return computed(scanner, start, quoted, [scanner.state.readScript(new Scanner(source, scanner.state), undefined)]);
  }
  if (scanner.skip('${')) return scanner.nested(() => readBraced(scanner, start, quoted)) ?? literal('', quoted);
  scanner.position++;
  const arithmetic = readArithmetic(scanner);
  if (arithmetic) return computed(scanner, start, quoted, scriptsIn(arithmetic.parts));
  if (scanner.peek() === '(') {
    scanner.position = start;
    return readSubstitution(scanner, quoted);
  }
  const name = scanner.take(VARIABLE_NAME);
  return name === undefined ? literal('$', quoted) : { type: 'variable', text: `$${name}`, quoted, name };
}

/** Reads `$( … )`, `<( … )` or `>( … )`. */
function readSubstitution(scanner: Scanner, quoted: boolean): WordPart {
  const start = scanner.position;
  scanner.position += '$('.length;
  // A newline inside the parentheses does not start the text of a heredoc that was opened outside them.
  const outerHeredocs = scanner.awaitingNewline;
  scanner.awaitingNewline = [];
  const script = scanner.state.readScript(scanner, ')');
  for (const unread of scanner.awaitingNewline) outerHeredocs.push(unread);
  scanner.awaitingNewline = outerHeredocs;
  scanner.expect(')');
  return computed(scanner, start, quoted, [script]);
}

function readBraced(scanner: Scanner, start: number, quoted: boolean): WordPart {
  const name = scanner.take(VARIABLE_NAME);
  const hasFallback = scanner.take(FALLBACK_OPERATOR) !== undefined;
  const rest: WordPart[] = [];
  for (;;) {
    const run = scanner.take(RUN_IN_BRACES) ?? (quoted ? scanner.take(/'/y) : undefined);
    if (run !== undefined) rest.push(literal(run, quoted));
    else if (!readQuotedOrExpanded(scanner, rest, quoted)) break;
  }
  scanner.expect('}');
  if (name === undefined || (rest.length > 0 && !hasFallback)) return computed(scanner, start, quoted, scriptsIn(rest));
  const text = scanner.source.slice(start, scanner.position);
  return { type: 'variable', text, quoted, name, ...(hasFallback && { fallback: wordOf(rest) }) };
}

/** The raw text up to a closer that no backslash escapes. */
function readEscapedUntil(scanner: Scanner, closer: string): string {
  const start = scanner.position;
  while (!scanner.atEnd && scanner.peek() !== closer) scanner.position += scanner.peek() === '\\' ? 2 : 1;
  const text = scanner.source.slice(start, scanner.position);
  scanner.expect(closer);
  return text;
}

function literal(text: string, quoted: boolean): WordPart {
  return { type: 'literal', text, quoted };
}

function computed(scanner: Scanner, start: number, quoted: boolean, scripts: readonly Script[]): WordPart {
  return { type: 'computed', text: scanner.source.slice(start, scanner.position), quoted, scripts };
}
