import { endOf, matchAt, NONE, type Rule, type Secret } from '../rule.ts';
import { patternRule } from './pattern-rule.ts';
import { BLANK, CONTINUATION, GAP, LINE_BREAK, LINE_END, QUOTE, WORD_START } from './syntax.ts';

/** A header's name leads to its value in a request, in an object, and in a call such as `set(name, value)`. */
const TO_VALUE = String.raw`(?:${QUOTE})?\]?(?::|,| ?=>?)(?:${BLANK}|${CONTINUATION}|${LINE_BREAK}){0,40}(?:${QUOTE})?`;
const CREDENTIAL = String.raw`([\w.~+/-]{8,}=*)`;
const LOOKS_ISSUED = String.raw`(?=[\w+/-]{0,20}\d)(?=[\w+/-]{20})`;
/** `Bearer authentication`, `Bearer ACCESS_TOKEN`, `Bearer test-access-token`. */
const WORDS = /^(?:[A-Z]?[a-z.-]{1,19}|[A-Z_]{1,19}|(?:[a-z]{1,12}[_-]){1,5}token)$/;

const COOKIES = new RegExp(`${WORD_START}Cookie(?:${QUOTE})?:${BLANK}{0,20}(?:${QUOTE})?`, 'iy');
const COOKIE = /([\w.[\]-]{1,100}=)([^\s;"'\\]{0,4096})(?:; ?)?/y;
const COOKIE_CODE = /^[\w%.+/=:-]{20,}/;
const MAX_COOKIES = 50;

export const HEADER_RULES: readonly Rule[] = [
  patternRule({ kind: 'token', clues: ['Bearer'], pattern: `${WORD_START}Bearer${GAP}${CREDENTIAL}`, unless: WORDS }),
  // A long header is wrapped before its token.
  patternRule({
    kind: 'token',
    clues: ['Bearer'],
    pattern: String.raw`Bearer ?${LINE_BREAK}${BLANK}{0,40}${LOOKS_ISSUED}([\w.~+/=-]{20,2000})(?:${QUOTE}|${LINE_END})`,
  }),
  patternRule({
    kind: 'token',
    clues: ['Authorization'],
    pattern: `Authorization${TO_VALUE}(?:(?:Basic|Token|Api-?Key|Key|Bot|OAuth|SSWS|Splunk)${GAP}|${LOOKS_ISSUED})${CREDENTIAL}`,
    unless: WORDS,
  }),
  // A user and a password as a pair, from which a library makes the header.
  patternRule({
    kind: 'password',
    clues: ['auth=', 'credential'],
    pattern: String.raw`(?:auth ?= ?|(?<=Basic|Digest)Auth|(?<=Network|Password)Credentials?)\((?:${QUOTE}[^\s"'\\]{1,100}${QUOTE}|\w{1,40}), ?${QUOTE}([^"'\\\n]{1,200})${QUOTE}\)`,
  }),
  {
    clues: ['Cookie'],
    find(text, at) {
      const header = matchAt(COOKIES, text, at);
      return header ? [...cookieCodes(text, endOf(header))] : NONE;
    },
  },
];

function* cookieCodes(text: string, from: number): Generator<Secret> {
  let cookie = matchAt(COOKIE, text, from);
  for (let count = 0; cookie && count < MAX_COOKIES; count++) {
    const [, name = '', value = ''] = cookie;
    const start = cookie.index + name.length;
    const [code] = COOKIE_CODE.exec(value) ?? [];
    if (code) yield { start, end: start + code.length, kind: 'token' };
    cookie = matchAt(COOKIE, text, endOf(cookie));
  }
}
