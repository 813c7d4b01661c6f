// Repository text in a brief always follows a line number or a label of ours, so it cannot pass for a heading.
import { quotePath } from '../../git/patch-text.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import { printable } from '../../lib/text/printable.ts';

const MAX_LINE_BYTES = 400;

/** Of text that is already redacted. */
export function quoteLine(text: string, maxBytes: number = MAX_LINE_BYTES): string {
  return cutMiddle(
    printable(text)
      .replace(/[\n\u2028\u2029]/g, ' ')
      .trimEnd(),
    maxBytes,
  ).text;
}

export function quotePlace(file: string, line?: number | string): string {
  return `${quoteLine(redact(quotePath(file)))}${line === undefined ? '' : `:${line}`}`;
}
