// Where a value starts and ends.
import { endOf, matchAt } from '../../rule.ts';
import { CONTINUATION, LINE_BREAK, LINE_END, QUOTE } from '../syntax.ts';

const QUOTED = /([brN@]?(\\{0,7}["'`]))((?:(?!\2)(?:\\.|[^\n\\])){0,4000})\2/y;
const TRIPLE_QUOTED = new RegExp(
  String.raw`((\\{0,7}["'])\2\2(?:${LINE_BREAK})?)([^"'\\]{1,4000}?)(?=(?:${LINE_BREAK})?\2)`,
  'y',
);
const BARE_CHARACTER = String.raw`(?:(?!</)[^\s"'\x60\\,;&)}\]])`;
/** As much of a value without quotes as it takes to judge it. */
const BARE = new RegExp(`((${QUOTE})?)(${BARE_CHARACTER}{1,100})`, 'y');
/** Goes on over punctuation inside a secret, but not over that which ends it or leads to the next `name=`. */
const REST_OF_BARE = new RegExp(
  String.raw`${BARE_CHARACTER}{0,8000}(?:[,;&)}\]](?![.\]>]|[\w.-]{1,40}[=:(]|[A-Z]\w{1,20} \w[\w ]{0,30}=)${BARE_CHARACTER}{1,200}){0,20}`,
  'y',
);
/** A value that a continuation breaks in two. */
const CONTINUED = new RegExp(String.raw`${CONTINUATION}(?![\w-]{1,60}=[^=\s]|-)(${BARE_CHARACTER}{1,8000})`, 'y');
/** A long string in pieces, one a line. */
const NEXT_PIECE = new RegExp(
  String.raw`${QUOTE}(?: \+| \\{1,2})?${LINE_BREAK}(?:[ \t]|\\t){1,80}(?:\+ )?${QUOTE}([\w+/=.-]{8,4000})(?=${QUOTE}(?! ?:))`,
  'y',
);
const MAX_PIECES = 100;
const ENDS_ITS_LINE = new RegExp(`(?:${QUOTE})?[,;]?${LINE_END}`, 'y');

export interface Literal {
  readonly value: string;
  readonly start: number;
  readonly quote: string | undefined;
}

export function literalAt(text: string, at: number): Literal | undefined {
  const quoted = matchAt(TRIPLE_QUOTED, text, at) ?? matchAt(QUOTED, text, at);
  const [, opening = '', quote = opening, value = ''] = quoted ?? matchAt(BARE, text, at) ?? [];
  return value === '' ? undefined : { value, start: at + opening.length, quote: quoted ? quote : undefined };
}

/** The whole of the literal, with one stretch for each line that it is on. */
export function stretchesOf(literal: Literal, text: string): { start: number; end: number }[] {
  let end = endOnItsLine(literal, text);
  const stretches = [{ start: literal.start, end }];
  while (stretches.length < MAX_PIECES) {
    const next = matchAt(literal.quote ? NEXT_PIECE : CONTINUED, text, end);
    if (!next?.[1]) break;
    end = endOf(next);
    stretches.push({ start: end - next[1].length, end });
  }
  return stretches;
}

export function endsItsLine(literal: Literal, text: string): boolean {
  return matchAt(ENDS_ITS_LINE, text, endOnItsLine(literal, text)) !== null;
}

function endOnItsLine({ value, start, quote }: Literal, text: string): number {
  const end = start + value.length;
  return quote ? end : end + (matchAt(REST_OF_BARE, text, end)?.[0].length ?? 0);
}
