import { startsKindOfMarker } from '../../marker.ts';
import { endOf, matchAt, NONE, type Rule, type Secret } from '../../rule.ts';
import { indentedLines } from '../indented-lines.ts';
import { isPlaceholder } from '../placeholders.ts';
import { LINE_END } from '../syntax.ts';
import { type Link, linkAt } from './links.ts';
import { endsItsLine, type Literal, literalAt, stretchesOf } from './literals.ts';
import { isPassword, isVariable, NAME_CLUES, type Name, nameAt, type Secrecy, secrecyOf } from './secret-names.ts';
import {
  isBareLiteral,
  isCode,
  isEncodedLogin,
  isExpression,
  isLongCode,
  isMarkup,
  isPlace,
  isProse,
  isSetting,
  isStandIn,
  looksLikeAPassword,
  looksRandom,
} from './values.ts';

const MAX_LOOK_BACK = 200;
/** `aws configure set NAME VALUE`, Docker's `ENV NAME VALUE` and the like assign with a space. */
const SETTING = /(?:\b(?:set|setx|setenv|ENV)(?: -{1,2}\w+)?|config(?: --\w+)?) (?:\/\/\S+:)?$/;

/** Names that are sure only in a shell's assignment. */
const SHELL_VARIABLE = /^(?:TOKEN|PASS|PW)$/;
const PASSPHRASE = new RegExp(`[a-z]{2,12}(?: [a-z]{2,12}){2,11}${LINE_END}`, 'y');
/** As mail providers issue them. */
const APP_PASSWORD = new RegExp(`[a-z]{4}(?: [a-z]{4}){3}${LINE_END}`, 'y');
const SENTENCE =
  /\b(?:the|an|of|to|for|is|in|if|or|and|not|be|as|from|with|again|await|new|password|required|optional)\b/;
const LOGIN = /(?:^|_)(?:cred|CRED)|_AUTH$/;

/** Finds the literal in `API_KEY=…`, `"password": "…"` or `--token …`, and leaves code like `token = next()` alone. */
export const NAMED_VALUE_RULE: Rule = { clues: NAME_CLUES, find: namedValueAt };

interface Naming {
  readonly name: Name;
  readonly link: Link;
  readonly secrecy: Secrecy;
}

function namedValueAt(text: string, at: number): readonly Secret[] {
  const name = nameAt(text, at);
  const link = name && linkAt(text, name.end);
  if (!name || !link || startsKindOfMarker(text, name.start)) return NONE;
  const literal = literalAt(text, link.end);
  // Most names are mentioned in a sentence, and a plain word follows.
  const isMention = link.bond === 'mentions' && !assignsWithoutOperator(name, link, literal, text);
  if (isMention && (!literal || /^[A-Za-z][a-z]*\W?$/.test(literal.value))) return NONE;
  const isShellVariable =
    link.text === '=' && SHELL_VARIABLE.test(name.head + name.tail) && !isSetting(literal?.value ?? '');
  const secrecy = isShellVariable ? 'surely' : secrecyOf(name);
  if (!secrecy) return NONE;
  const naming = { name, secrecy, link: link.bond === 'mentions' && !isMention ? asAssigning(link) : link };
  const kind = isPassword(text.slice(at, Math.min(at + 10, name.end))) ? 'password' : 'secret';
  const stretches = link.bond === 'opens' ? blockOf(naming, text) : secretPartsOf(naming, literal, text);
  return stretches.map(({ start, end }) => ({ start, end, kind }));
}

function asAssigning(link: Link): Link {
  return { ...link, bond: 'assigns', text: ' ' };
}

/** An option, a setter, a row of two columns, SQL's `PASSWORD '…'`, or a command that sets a name. */
function assignsWithoutOperator(name: Name, link: Link, literal: Literal | undefined, text: string): boolean {
  const { head, start } = name;
  if (link.text === '(') return /(?:^|\.)(?:set|with)_?password$/i.test(head);
  if (literal && /^(?:\t|\\+t)$/.test(link.text) && startsItsLine(text, name) && endsItsLine(literal, text))
    return true;
  if (/^--?[a-z]/i.test(head)) return head.startsWith('--') || text[start - 1] === ' ';
  if (/^(?:identified |PASSWORD$)/i.test(head)) return literal?.quote?.endsWith("'") === true && isSql(text, start);
  return /[_.A-Z]/.test(head.slice(1)) && SETTING.test(text.slice(Math.max(0, start - 80), start));
}

function isSql(text: string, nameStart: number): boolean {
  return /\b(?:create|alter|grant|set) /i.test(text.slice(Math.max(0, nameStart - MAX_LOOK_BACK), nameStart));
}

function secretPartsOf(naming: Naming, literal: Literal | undefined, text: string): Omit<Secret, 'kind'>[] {
  const phrase = passphraseOf(naming, text);
  if (phrase) return [{ start: phrase.index, end: endOf(phrase) }];
  if (!literal || !isSecret(naming, literal, text) || isOtherString(text, naming.name, literal)) return [];
  return stretchesOf(literal, text);
}

/** Several words without quotes, in a settings file. In a shell's assignment the later words would be a command. */
function passphraseOf({ name, link, secrecy }: Naming, text: string): RegExpExecArray | null {
  if (secrecy !== 'surely' || link.bond !== 'assigns' || !isPassword(name.head) || name.tail !== '') return null;
  const phrase = matchAt(link.text === '=' && isVariable(name.head) ? APP_PASSWORD : PASSPHRASE, text, link.end);
  return phrase && startsItsLine(text, name) && !SENTENCE.test(phrase[0]) ? phrase : null;
}

/** A YAML block is judged by its first line. */
function blockOf(naming: Naming, text: string): Omit<Secret, 'kind'>[] {
  const lines = indentedLines(text, naming.link.end);
  const [first] = lines;
  if (!first || first.content.startsWith('-----')) return [];
  const literal = { value: first.content, start: first.start, quote: '"' };
  return isSecret({ ...naming, link: asAssigning(naming.link) }, literal, text) ? lines : [];
}

function isSecret(naming: Naming, literal: Literal, text: string): boolean {
  const { name, link, secrecy } = naming;
  const { value, start, quote } = literal;
  if (isPlaceholder(value) || isPlace(value) || isStandIn(name.head, link.text, value)) return false;
  if (isMarkup(value)) return false;
  if (name.tail !== '' && (isSetting(value) || (link.bond !== 'assigns' && !isVariable(name.head)))) return false;
  if (link.bond === 'heads') return isValueBelow(naming, literal, text);
  if (secrecy === 'surely' && link.bond === 'assigns') {
    const end = start + value.length;
    if (quote) return !isProse(value);
    return isBareLiteral({ name: name.head, link: link.text, value, following: text.slice(end, end + 2) });
  }
  if (secrecy === 'surely' && /(?: is|:) $/.test(link.text)) return looksLikeAPassword(value);
  return (quote !== undefined || !isExpression(value)) && looksThePart(naming, value);
}

/** A line of its own that is neither the next setting, nor a heading, nor code. */
function isValueBelow({ name, link, secrecy }: Naming, literal: Literal, text: string): boolean {
  const { value, quote } = literal;
  const isOtherLine = !quote && (/^[#-]|:$|^[\w.-]+=[^=]|^\w+=$(?<![a-z\d]=)/.test(value) || isExpression(value));
  if (isOtherLine || !endsItsLine(literal, text)) return false;
  // In YAML an indented word is the value. In Python it is a block, and in a list the next item.
  const isIndented = /^["']?:[^`]* {2}$/.test(link.text) && startsItsLine(text, name);
  if (secrecy !== 'surely') return isLongCode(value) || (isIndented && secrecy === 'perhaps' && looksRandom(value));
  if (isIndented) return quote ? !isProse(value) : isBareLiteral({ name: name.head, link: ':', value, following: '' });
  return looksRandom(value) || (isPassword(name.head) && !/\s/.test(value) && looksLikeAPassword(value));
}

function startsItsLine(text: string, { start }: Name): boolean {
  return /(?:^|\n|\\n|→|\d\t|")[+-]?[ \t]*(?:- )?["']?$/.test(text.slice(Math.max(0, start - MAX_LOOK_BACK), start));
}

/** The less the name and the link suggest a secret, the more the value itself must look like one. */
function looksThePart({ name, link, secrecy }: Naming, value: string): boolean {
  const assigns = link.bond === 'assigns';
  if (secrecy === 'seldom' || (secrecy === 'perhaps' && !assigns)) return isLongCode(value);
  const isOneWord = assigns ? !/\s/.test(value) : /^[^\s_./-]+\.?$/.test(value);
  const isChosen = isPassword(name.head) || /secret$/i.test(name.head) || (assigns && LOGIN.test(name.head));
  if (name.tail !== '' && isCode(value)) return false;
  if (/auth$/i.test(name.head) && isEncodedLogin(value)) return true;
  return looksRandom(value) || (isChosen && isOneWord && looksLikeAPassword(value));
}

/** In `print("password: " + pw + "!")` the quote ends a string, and in `? "password" : "text"` it starts another. */
function isOtherString(text: string, name: Name, { value, quote }: Literal): boolean {
  if (!quote) return false;
  const before = text.slice(Math.max(0, name.start - MAX_LOOK_BACK), name.start);
  const line = before.slice(before.lastIndexOf('\n') + 1);
  const isInString = line.split(quote).length % 2 === 0 && !/^\\*["'`]/.test(text.slice(name.end, name.end + 8));
  return (isInString && /^[\s,;)\]}+]/.test(value)) || line.endsWith(`? ${quote}`);
}
