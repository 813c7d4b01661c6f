// The values through which a test fails: its `t`, a suite, or what a library makes of `t`.
import { itemsOf, partnerOf, type Span } from '../../tokens.ts';
import type { GoFile } from '../go-file.ts';

const TESTING_TYPE = /^\*?(?:testing\.(?:T|B|F|TB)|(?:qt|check|gc)\.C)\b/;

/** Whether the expression that ends at this token is a `t`: a parameter of that type, `s.t` or `s.T()`. */
export function isTester({ tokens: { texts }, facts }: GoFile, last: number): boolean {
  if (texts[last - 1] === '.') return texts[last] === 't' || texts[last] === 'T';
  if (texts[last - 1] === '(' && texts[last - 2] === 'T') return texts[last - 3] === '.';
  const type = facts.locals.get(last)?.type;
  if (type === undefined) return false;
  return TESTING_TYPE.test(texts.slice(type, type + (texts[type] === '*' ? 4 : 3)).join(''));
}

/** Whether the name at this token is the receiver of a method, which in a test is its suite. */
export function isReceiver({ tokens: { texts }, facts, outline }: GoFile, token: number): boolean {
  const local = facts.locals.get(token);
  const method = outline.unitAt(token)?.declaration;
  return method?.kind === 'method' && local?.token === method.start + 2 && texts[method.start + 1] === '(';
}

/** A call, by its last function and that one's arguments: `Equal` and `a, b` in `s.Require().Equal(a, b)`. */
export function lastCallOf({ tokens }: GoFile, { end }: Span): { nameToken: number; name: string; items: Span[] } {
  const opener = partnerOf(tokens, end - 1);
  const items = tokens.texts[opener] === '(' ? itemsOf(tokens, opener) : [];
  return { nameToken: opener - 1, name: tokens.texts[opener - 1] ?? '', items };
}
