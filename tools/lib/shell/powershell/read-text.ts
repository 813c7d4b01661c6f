// Strings, bare words and the variables in them.
import type { WordPart } from '../syntax.ts';
import type { PowerShellScanner } from './scanner.ts';

// PowerShell takes typographic quotes for plain ones.
const SINGLE_QUOTE = /['‘’]/y;
const DOUBLE_QUOTE = /["“”]/y;
const RUN_IN_SINGLE_QUOTES = /[^'‘’]*/y;
const RUN_IN_DOUBLE_QUOTES = /[^"“”`$]+/y;
const BARE_RUN = /[^\s;|&(){},'‘’"“”`$]+/y;
const HERE_STRING_START = /@['"][^\S\n]*(?=\n)/y;
const LITERAL_HERE_TEXT = /.*?(?=\r?\n'@|$)/sy;
const RUN_IN_HERE_STRING = /[^`$\r\n]+|(?!\r?\n"@)[\r\n]/y;
const LINE_BREAK = /\r?\n/y;
const VARIABLE = /\$(?:\{[^}\n]{1,256}\}|(?:[A-Za-z]+:)?[\p{L}\d_]+|[?$^])/uy;
const ESCAPES: Readonly<Record<string, string>> = {
  0: '\0',
  a: '\x07',
  b: '\b',
  e: '\x1b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
};

/** A quoted string or a here-string. `undefined` where none starts here. */
export function readString(scanner: PowerShellScanner): WordPart[] | undefined {
  const opener = scanner.take(HERE_STRING_START);
  if (opener) return readHereString(scanner, opener.charAt(1));
  if (scanner.take(SINGLE_QUOTE)) {
    return readQuoted(scanner, SINGLE_QUOTE, "'", (parts) => parts.push(literal(scanner.take(RUN_IN_SINGLE_QUOTES))));
  }
  if (!scanner.take(DOUBLE_QUOTE)) return undefined;
  return readQuoted(scanner, DOUBLE_QUOTE, '"', (parts) => readExpanding(scanner, RUN_IN_DOUBLE_QUOTES, parts));
}

/** An argument without quotes around it, such as `C:\dev\$name` or `--title="a b"`. Empty where none starts here. */
export function readBareWord(scanner: PowerShellScanner): WordPart[] {
  const parts: WordPart[] = [];
  while (!scanner.look(/`\r?\n/y)) {
    const run = scanner.take(BARE_RUN);
    const next = run === undefined ? (readString(scanner) ?? readEscapeOrExpansion(scanner)) : literal(run, false);
    if (!next) break;
    for (const part of [next].flat()) parts.push(part);
  }
  return parts;
}

/** Its value is never split into words, so it counts as quoted. */
export function readVariable(scanner: PowerShellScanner): WordPart | undefined {
  const text = scanner.take(VARIABLE);
  return text === undefined ? undefined : { type: 'variable', text, quoted: true, name: variableName(text) };
}

export function literal(text = '', quoted = true): WordPart {
  return { type: 'literal', text, quoted };
}

/** Letter case means nothing in a name. Those of the environment get capitals, as in Bash, and the others none. */
function variableName(written: string): string {
  const name = written.replace(/^\$\{?|\}$/g, '').toLowerCase();
  if (name.startsWith('env:')) return name.slice('env:'.length).toUpperCase();
  return name === 'home' || name === 'pwd' ? name.toUpperCase() : name.replace(/^(?:global|local|script):/, '');
}

/** A doubled quote stands for one. */
function readQuoted(
  scanner: PowerShellScanner,
  quote: RegExp,
  closer: string,
  readRun: (parts: WordPart[]) => void,
): WordPart[] {
  const parts: WordPart[] = [];
  for (;;) {
    readRun(parts);
    if (!scanner.take(quote)) scanner.expect(closer);
    const doubled = scanner.take(quote);
    if (!doubled) return parts.length > 0 ? parts : [literal()];
    parts.push(literal(doubled));
  }
}

function readHereString(scanner: PowerShellScanner, quote: string): WordPart[] {
  const parts: WordPart[] = [];
  scanner.skip('\n');
  if (scanner.skip(`${quote}@`)) return [literal()];
  if (quote === "'") parts.push(literal(scanner.take(LITERAL_HERE_TEXT)));
  else readExpanding(scanner, RUN_IN_HERE_STRING, parts);
  scanner.take(LINE_BREAK);
  scanner.expect(`${quote}@`);
  return parts;
}

function readExpanding(scanner: PowerShellScanner, ordinaryRun: RegExp, parts: WordPart[]): void {
  for (;;) {
    const run = scanner.take(ordinaryRun);
    const part = run === undefined ? readEscapeOrExpansion(scanner) : literal(run);
    if (!part) return;
    parts.push(part);
  }
}

function readEscapeOrExpansion(scanner: PowerShellScanner): WordPart | undefined {
  const start = scanner.position;
  if (scanner.skip('`')) {
    const escaped = scanner.take(/./sy) ?? '`';
    return literal(ESCAPES[escaped] ?? escaped);
  }
  if (scanner.skip('$(')) return scanner.computedSince(start, [scanner.state.readBody(scanner, ')')]);
  return readVariable(scanner) ?? (scanner.skip('$') ? literal('$') : undefined);
}
