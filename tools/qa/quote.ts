// Repository text in the evidence always follows a line number or a label of ours, so it cannot pass for a heading.
import { quotePath } from '../git/patch-text.ts';
import { redact } from '../lib/redaction/redact.ts';
import { cutMiddle } from '../lib/text/budget.ts';
import { printable, withoutBreaks } from '../lib/text/printable.ts';

const MAX_LINE_BYTES = 400;
const INVISIBLE = /(?!\t)[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu;

/** Of text that is already redacted. */
export function quoteLine(text: string, maxBytes: number = MAX_LINE_BYTES): string {
  return cutMiddle(withoutBreaks(printable(text)).trimEnd(), maxBytes).text;
}

/** A changed line is never cut, and a character in it that could hide or reorder code is spelled out. */
export function quoteWhole(text: string): string {
  return text.replace(
    INVISIBLE,
    (character) => `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}>`,
  );
}

export function quotePlace(file: string, line?: number | string): string {
  return `${quoteLine(redact(quotePath(file)))}${line === undefined ? '' : `:${line}`}`;
}
