// A short text can parse into a value that fills the heap, or that overflows the stack of whatever walks it.
import { withCommas } from '../text/wording.ts';

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

export const MAX_JSON_NESTING = 500;
/** Counted as commas and opening brackets. So many of the costliest kind still fit a heap of 256 MB. */
export const MAX_JSON_VALUES = 1_500_000;
/** Of one string. Whatever reads a text splits it into lines, and each of those costs far more than its bytes. */
export const MAX_TEXT_LINES = 1_000_000;
const ESCAPED_LINE_BREAK = /\\(?:r\\n|[rn]|u000[aAdD])/;

/** Which limit a JSON text is over, as the end of a sentence about it. The text need not be valid. */
export function exceededJsonLimit(text: string, maxNesting: number = MAX_JSON_NESTING): string | undefined {
  if (text.length <= MAX_JSON_VALUES && !opensMoreThan(text, maxNesting)) return undefined;
  let nesting = 0;
  let values = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) index = endOfString(text, index);
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) nesting--;
    else if (code === COMMA || code === OPEN_LIST || code === OPEN_OBJECT) {
      if (code !== COMMA && ++nesting > maxNesting) return `nests deeper than ${withCommas(maxNesting)} levels`;
      if (++values > MAX_JSON_VALUES) return `holds more than ${withCommas(MAX_JSON_VALUES)} values`;
    }
  }
  return hasTooManyLines(text) ? `holds a text of more than ${withCommas(MAX_TEXT_LINES)} lines` : undefined;
}

/** Whether the quote at this index is part of a string's content. */
export function isEscaped(text: string, index: number): boolean {
  let backslashes = 0;
  while (text.charCodeAt(index - backslashes - 1) === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}

/** Counts brackets in strings too. That is much cheaper than telling them apart, and clears nearly every text. */
function opensMoreThan(text: string, most: number): boolean {
  if (text.length <= most) return false;
  let found = 0;
  for (const bracket of '[{') {
    for (let at = text.indexOf(bracket); at >= 0 && found <= most; at = text.indexOf(bracket, at + 1)) found++;
  }
  return found > most;
}

function hasTooManyLines(text: string): boolean {
  if (text.length <= MAX_TEXT_LINES) return false;
  for (let opening = text.indexOf('"'); opening >= 0; ) {
    const end = endOfString(text, opening);
    if (end - opening > MAX_TEXT_LINES && breaksIn(text.slice(opening, end)) > MAX_TEXT_LINES) return true;
    opening = text.indexOf('"', end + 1);
  }
  return false;
}

function breaksIn(literal: string): number {
  const lineBreak = new RegExp(ESCAPED_LINE_BREAK, 'g');
  let breaks = 0;
  while (lineBreak.test(literal)) breaks++;
  return breaks;
}

function endOfString(text: string, opening: number): number {
  let end = text.indexOf('"', opening + 1);
  while (end >= 0 && isEscaped(text, end)) end = text.indexOf('"', end + 1);
  return end < 0 ? text.length : end;
}
