// What stands between a name and its value.
import { endOf, matchAt } from '../../rule.ts';
import { BLANK, CONTINUATION, GAP, LINE_BREAK, NEXT_ITEM, QUOTE } from '../syntax.ts';

/**
 * - `assigns`: the value is the name's, on this line or the next.
 * - `mentions`: it may only be a sentence, a table or a list that has the name in it.
 * - `heads`: the line ends with the name, and a later one may be its value.
 * - `opens`: the value is the indented lines that follow.
 */
export type Bond = 'assigns' | 'mentions' | 'heads' | 'opens';

export interface Link {
  readonly bond: Bond;
  readonly text: string;
  readonly end: number;
}

const BLANKS = `${BLANK}{0,40}`;
const SPACE = `(?:${BLANK}|${LINE_BREAK}){0,80}`;
const MAYBE_QUOTE = `(?:${QUOTE})?`;
const TYPE = '(?:(?:: ?| )(?:&?str|[Ss]tring)(?= ?=))?';
/** `=`, `:`, `=>`, `:=`, Make's `?=`, the shell's default, or Markdown's `**Name:**`. */
const OPERATOR = String.raw`(?:${QUOTE}|\*\*)?\]?${TYPE}${BLANKS}(?::[=-]|\?=|=>|=(?!=)|:(?![:?])|：|%3D)(?:\*\*(?=\s))?`;
const OF_WHAT = String.raw`(?: for (?:the )?[\w.@-]{1,40}(?: \w{1,20})??)?`;

const LINKS: readonly (readonly [Bond, string])[] = [
  ['opens', `${MAYBE_QUOTE}: {1,4}[|>][+-]?(?=${LINE_BREAK})`],
  // A formatter has moved a long string down.
  ['assigns', String.raw`${OPERATOR}(?<=[ "']=|["']:|=>|:=)${BLANKS}\(?${LINE_BREAK}${BLANKS}(?=${QUOTE})`],
  ['assigns', `${OPERATOR}${BLANKS}${CONTINUATION}${BLANKS}`],
  [
    'heads',
    String.raw`(?:${OPERATOR}|${OF_WHAT}(?: is:?|:))${BLANKS}${LINE_BREAK}${SPACE}(?:\x60{3}\w{0,10}${LINE_BREAK}${SPACE})?`,
  ],
  ['assigns', `${OPERATOR}${BLANKS}`],
  // The name and the value are two fields, as in Kubernetes, a property list or Terraform.
  ['assigns', `${MAYBE_QUOTE},?${SPACE}${MAYBE_QUOTE}(?:Parameter)?value${MAYBE_QUOTE}[:=] ?`],
  ['assigns', `</key>${SPACE}<string>`],
  ['assigns', String.raw`${QUOTE} \{[^{}]{0,300}?default {1,20}= `],
  ['assigns', String.raw`(?: [^<>\n]{1,100}")?>${SPACE}(?:<!\[CDATA\[|(?=[^\s<]{1,400}${SPACE}</))`],
  // An option and its value are two items of a YAML list.
  ['assigns', String.raw`(?<=- ["']?--[\w-]{1,40})["']?${LINE_BREAK}${BLANKS}- `],
  ['mentions', `${OF_WHAT}(?: is:?|:) `],
  ['mentions', String.raw` (?:\|\|?|\?\?) |${GAP}|${QUOTE},${SPACE}${NEXT_ITEM}|\((?=${QUOTE})`],
];
const LINK = new RegExp(LINKS.map(([, pattern]) => `(${pattern})`).join('|'), 'iy');

export function linkAt(text: string, at: number): Link | undefined {
  const match = matchAt(LINK, text, at);
  const [bond] = (match && LINKS.find((_, index) => match[index + 1] !== undefined)) ?? [];
  return match && bond ? { bond, text: match[0], end: endOf(match) } : undefined;
}
