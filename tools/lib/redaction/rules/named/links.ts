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

interface Form {
  readonly bond: Bond;
  readonly hint?: RegExp;
  readonly pattern: RegExp;
}

const BLANKS = `${BLANK}{0,40}`;
const SPACE = `(?:${BLANK}|${LINE_BREAK}){0,80}`;
const MAYBE_QUOTE = `(?:${QUOTE})?`;
const TYPE = '(?:(?:: ?| )(?:&?str|[Ss]tring)(?= ?=))?';
/** `=`, `:`, `=>`, `:=`, Make's `?=`, the shell's default, or Markdown's `**Name:**`. */
const OPERATOR = String.raw`(?:${QUOTE}|\*\*)?\]?${TYPE}${BLANKS}(?::[=-]|\?=|=>|=(?!=)|:(?![:?])|：|%3D)(?:\*\*(?=\s))?`;
const OF_WHAT = String.raw`(?: for (?:the )?[\w.@-]{1,40}(?: \w{1,20})??)?`;
const FENCE = String.raw`(?:\x60{3}\w{0,10}${LINE_BREAK}${SPACE})?`;
const TO_A_LATER_LINE = `${BLANKS}${LINE_BREAK}${SPACE}${FENCE}`;
const sticky = (pattern: string): RegExp => new RegExp(pattern, 'iy');

const ASSIGNING = sticky(`${OPERATOR}${BLANKS}`);
const MAY_LEAVE_THE_LINE = /[\r\n|>^]|\(?\\{1,8}[rn\r\n]|[(`][\r\n\\]/y;

/** What may follow an operator. In each list the first that fits decides. */
const AFTER_AN_OPERATOR: readonly Form[] = [
  { bond: 'opens', pattern: sticky(`(?<=: {1,4})[|>][+-]?(?=${LINE_BREAK})`) },
  // A formatter has moved a long string down.
  { bond: 'assigns', pattern: sticky(String.raw`(?<=(?:[ "']=|["']:|=>|:=) *)\(?${LINE_BREAK}${BLANKS}(?=${QUOTE})`) },
  { bond: 'assigns', pattern: sticky(`${CONTINUATION}${BLANKS}`) },
  { bond: 'heads', pattern: sticky(TO_A_LATER_LINE) },
];

/** A pattern is costly to compile, so a rare one is tried only where its `hint` fits. */
const WITHOUT_AN_OPERATOR: readonly Form[] = [
  { bond: 'heads', hint: / (?:for|is)\b/iy, pattern: sticky(`${OF_WHAT}(?: is:?|:)${TO_A_LATER_LINE}`) },
  // The name and the value are two fields, as in Kubernetes, a property list or Terraform.
  {
    bond: 'assigns',
    hint: /[^a-z]{0,200}(?:[nrt][^a-z]{0,100}){0,20}(?:Parameter)?value/iy,
    pattern: sticky(`${MAYBE_QUOTE},?${SPACE}${MAYBE_QUOTE}(?:Parameter)?value${MAYBE_QUOTE}[:=] ?`),
  },
  { bond: 'assigns', hint: /<\/key>/y, pattern: sticky(`</key>${SPACE}<string>`) },
  { bond: 'assigns', hint: /\\{0,7}" \{/y, pattern: sticky(String.raw`${QUOTE} \{[^{}]{0,300}?default {1,20}= `) },
  {
    bond: 'assigns',
    hint: /(?: [^<>\n]{1,100}")?>/y,
    pattern: sticky(String.raw`[^>]*>${SPACE}(?:<!\[CDATA\[|(?=[^\s<]{1,400}${SPACE}</))`),
  },
  // An option and its value are two items of a YAML list.
  { bond: 'assigns', hint: /(?<=- ["']?--[\w-]{1,40})/y, pattern: sticky(`["']?${LINE_BREAK}${BLANKS}- `) },
  { bond: 'mentions', pattern: sticky(String.raw`${OF_WHAT}(?: is:?|:) | (?:\|\|?|\?\?) |${GAP}|\((?=${QUOTE})`) },
  { bond: 'mentions', hint: /\\{0,7}["'`],/y, pattern: sticky(`${QUOTE},${SPACE}${NEXT_ITEM}`) },
];

export function linkAt(text: string, at: number): Link | undefined {
  const linkTo = (bond: Bond, end: number): Link => ({ bond, text: text.slice(at, end), end });
  const firstOf = (forms: readonly Form[], from: number): Link | undefined => {
    for (const { bond, hint, pattern } of forms) {
      const match = (!hint || matchAt(hint, text, from)) && matchAt(pattern, text, from);
      if (match) return linkTo(bond, endOf(match));
    }
    return undefined;
  };
  const operator = matchAt(ASSIGNING, text, at);
  if (!operator) return firstOf(WITHOUT_AN_OPERATOR, at);
  const end = endOf(operator);
  return (matchAt(MAY_LEAVE_THE_LINE, text, end) && firstOf(AFTER_AN_OPERATOR, end)) ?? linkTo('assigns', end);
}
