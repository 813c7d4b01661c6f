import { readExpandingText, readWord, startsProcessSubstitution } from './read-word.ts';
import type { Scanner } from './scanner.ts';
import type { Assignment, Redirect, SimpleCommand, Word } from './syntax.ts';
import { literalWord, scriptsIn, wordFrom, wordOf } from './words.ts';

const REDIRECT = /\d{0,4}(?:<<<|<<-?|<[&>]?|>[>&|]?)|&>>?/y;
const ASSIGNED_NAME = /[A-Za-z_]\w*(?:\[[^\]\s$`]{0,64}\])?\+?=/y;
const REST_OF_LINE = /[^\n]*\n?/y;

/** Reads up to the next control operator. It is empty where one comes at once. */
export function readSimpleCommand(scanner: Scanner): SimpleCommand {
  const assignments: Assignment[] = [];
  const words: Word[] = [];
  const redirects: Redirect[] = [];
  for (;;) {
    readRedirects(scanner, redirects);
    const assigned = scanner.look(ASSIGNED_NAME);
    const start = readWord(scanner);
    if (!start) return { type: 'simple', assignments, words, redirects };
    const word = start.text === assigned && scanner.peek() === '(' ? withArray(scanner, start) : start;
    if (assigned === undefined || words.length > 0) words.push(word);
    else assignments.push({ name: assigned.replace(/\W.*/, ''), value: wordFrom(word, assigned.length) });
  }
}

/** Adds the redirects that come next, and skips the blanks after them. */
export function readRedirects(scanner: Scanner, redirects: Redirect[]): void {
  for (scanner.skipBlanks(); !startsProcessSubstitution(scanner); scanner.skipBlanks()) {
    const written = scanner.take(REDIRECT);
    if (written === undefined) return;
    const operator = written.replace(/^\d+/, '');
    const descriptor = operator === written ? undefined : Number.parseInt(written, 10);
    scanner.skipBlanks();
    const target = readWord(scanner);
    if (!target) scanner.complain(`nothing follows ${written}`);
    else if (operator === '<<' || operator === '<<-') redirects.push(heredoc(scanner, operator, descriptor, target));
    else redirects.push({ operator, descriptor, target });
  }
}

/** Its text is filled in when the scanner reaches the next line. */
function heredoc(scanner: Scanner, operator: string, descriptor: number | undefined, delimiter: Word): Redirect {
  const redirect = { operator, descriptor, target: literalWord('') };
  scanner.awaitingNewline.push(() => {
    const text = readLinesUntil(scanner, delimiter.text, operator === '<<-');
    const isLiteral = delimiter.parts.some((part) => part.quoted);
    redirect.target = isLiteral ? literalWord(text) : readExpandingText(text, scanner);
  });
  return redirect;
}

function readLinesUntil(scanner: Scanner, delimiter: string, stripsTabs: boolean): string {
  let text = '';
  while (!scanner.atEnd) {
    if (stripsTabs) scanner.take(/\t+/y);
    // Inside a substitution, Bash lets the closing parenthesis share the delimiter's line.
    if (scanner.state.depth > 1 && scanner.peek(delimiter.length) === ')' && scanner.skip(delimiter)) break;
    const line = scanner.take(REST_OF_LINE) ?? '';
    if (line.replace(/\r?\n$/, '') === delimiter) break;
    text += line;
  }
  return text;
}

/** `name=` and the `(a b c)` after it, as one word. */
function withArray(scanner: Scanner, name: Word): Word {
  const start = scanner.position++;
  const elements: Word[] = [];
  for (;;) {
    scanner.skipLineBreaks();
    const element = readWord(scanner);
    if (!element) break;
    elements.push(element);
  }
  scanner.expect(')');
  const text = scanner.source.slice(start, scanner.position);
  const scripts = elements.flatMap((element) => scriptsIn(element.parts));
  return wordOf([...name.parts, { type: 'computed', text, quoted: false, scripts }]);
}
