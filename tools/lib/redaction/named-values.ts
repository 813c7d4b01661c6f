import { isPlaceholder, marker } from './marker.ts';
import type { Rule } from './screen.ts';
import { LAST_WORD, QUALIFIER, type Secrecy, secrecyOf } from './secret-names.ts';
import { isBareLiteral, isExpression, isLongCode, isPath, isProse, looksLikeAPassword, looksRandom } from './values.ts';

const QUOTE = String.raw`\\*["'\x60]`;
/** What gives a name its value. */
const ASSIGNING = [
  // `=`, `:`, `=>`, `:=`, the shell's default, or Markdown's `**Name:**`.
  String.raw`(?:${QUOTE}|\*\*)?\]?(?:: ?(?:str|string))?[ \t]{0,20}(?::[=-]|=>|=(?!=)|:(?!:)|：)(?:\*\* )?[ \t]{0,20}`,
  // The name and the value are two fields, as in Kubernetes.
  String.raw`(?:${QUOTE})?,?(?:\s|\\n){0,40}(?:${QUOTE})?value(?:${QUOTE})?[:=] ?`,
  String.raw`>(?=[^\s<]{1,400}</)`,
];
/** What may only be a sentence, a table or a list that mentions the name. */
const MENTIONING = [String.raw`(?: for [\w.@-]{1,40}(?: \w{1,20})??)?(?: is:?|:) `, String.raw` (?:\|\|?|\?\?) `, ' '];
const NAME_ENDING = new RegExp(
  `(${LAST_WORD})(?:${QUALIFIER})?(?:(${ASSIGNING.join('|')})|(${MENTIONING.join('|')}|${QUOTE}, ?(?=${QUOTE})))`,
  'gi',
);

const QUOTED = /([br]?(\\*["'`]))((?:(?!\2)(?:\\.|[^\n\\])){0,4000})\2/y;
const BARE_CHARACTER = String.raw`(?:(?!</)[^\s"'\x60\\,;&)}\]])`;
/** As much of a value without quotes as it takes to judge it. */
const BARE = new RegExp(`((${QUOTE})?)(${BARE_CHARACTER}{1,100})`, 'y');
/** Goes on over punctuation inside a secret, but not over that which ends it or leads to the next `name=`. */
const REST_OF_BARE = new RegExp(
  String.raw`${BARE_CHARACTER}{0,8000}(?:[,;&)}\]](?!\.|[\w.-]{1,40}[=:(])${BARE_CHARACTER}{1,200}){0,20}`,
  'y',
);
const MAX_LOOK_BACK = 200;

/** Redacts the literal in `API_KEY=…`, `"password": "…"` or `--token …`, and leaves code like `token = next()` alone. */
export const NAMED_VALUE_RULE: Rule = {
  clues: ['key', 'ken', 'ecr', 'pas', 'pwd', 'tia', 'uth'],
  apply: redactNamedValues,
};

interface Naming {
  readonly name: string;
  readonly link: string;
  readonly assigns: boolean;
}

interface Literal {
  readonly value: string;
  readonly start: number;
  readonly quote: string | undefined;
}

function redactNamedValues(text: string): string {
  let redacted = '';
  let copiedTo = 0;
  for (const { 0: whole, 1: lastWord = '', 2: assigning, 3: mentioning = '', index } of text.matchAll(NAME_ENDING)) {
    if (index < copiedTo) continue;
    const name = nameBefore(text, index) + lastWord;
    const naming = { name, link: assigning ?? mentioning, assigns: assigning !== undefined || name.startsWith('--') };
    const literal = literalAt(text, index + whole.length);
    if (!literal || !isSecret(naming, literal, text) || isOtherString(text, index, literal)) continue;
    const end = literal.start + literal.value.length;
    redacted += text.slice(copiedTo, literal.start) + marker(isPassword(lastWord) ? 'password' : 'secret');
    copiedTo = end + (literal.quote ? 0 : (matchAt(REST_OF_BARE, text, end)?.[0].length ?? 0));
  }
  return redacted + text.slice(copiedTo);
}

function nameBefore(text: string, end: number): string {
  const [firstWord = ''] =
    /\b(?:api|access|auth|secret|cache|public) $/i.exec(text.slice(Math.max(0, end - 8), end)) ?? [];
  let start = end;
  while (start > 0 && end - start < 80 && /[\w.-]/.test(text.charAt(start - 1))) start--;
  // In JSON text the `n` of an escaped newline would pass for the name's first letter.
  return firstWord || text.slice(text[start - 1] === '\\' ? start + 1 : start, end);
}

function literalAt(text: string, at: number): Literal | undefined {
  const quoted = matchAt(QUOTED, text, at);
  const [, opening = '', , value = ''] = quoted ?? matchAt(BARE, text, at) ?? [];
  return value === '' ? undefined : { value, start: at + opening.length, quote: quoted?.[2] };
}

function isSecret(naming: Naming, { value, start, quote }: Literal, text: string): boolean {
  const { name, link, assigns } = naming;
  // Most names are mentioned in a sentence, and a plain word follows.
  if (!assigns && /^[A-Za-z][a-z]*\W?$/.test(value)) return false;
  // Only a shell variable is called just `TOKEN`.
  const secrecy = name === 'TOKEN' && link === '=' ? 'surely' : secrecyOf(name);
  if (!secrecy || isPlaceholder(value) || isPath(value)) return false;
  if (secrecy === 'surely' && assigns) {
    const end = start + value.length;
    return quote ? !isProse(value) : isBareLiteral({ name, link, value, following: text.slice(end, end + 2) });
  }
  if (secrecy === 'surely' && /(?: is|:) $/.test(link)) return looksLikeAPassword(value);
  return (quote !== undefined || !isExpression(value)) && looksThePart(naming, secrecy, value);
}

/** The less the name and the link say, the more the value must. */
function looksThePart({ name, assigns }: Naming, secrecy: Secrecy, value: string): boolean {
  if (secrecy === 'seldom' || (secrecy === 'perhaps' && !assigns)) return isLongCode(value);
  const isOneWord = assigns || /^[^\s_./-]+\.?$/.test(value);
  return looksRandom(value) || (isPassword(name) && isOneWord && looksLikeAPassword(value));
}

/** In `print("password: " + pw + "!")` the quote ends a string, and in `? "password" : "text"` it starts another. */
function isOtherString(text: string, nameAt: number, { value, quote }: Literal): boolean {
  if (!quote) return false;
  const before = text.slice(Math.max(0, nameAt - MAX_LOOK_BACK), nameAt);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isInString = line.split(quote).length % 2 === 0 && !/^\w+\\*["'`]/.test(text.slice(nameAt, nameAt + 30));
  return (isInString && /^[\s,;)\]}+]/.test(value)) || line.endsWith(`? ${quote}`);
}

function isPassword(name: string): boolean {
  return /pass|pwd/i.test(name);
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
