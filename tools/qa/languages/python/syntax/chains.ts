// Small readers of a stretch of tokens. A chain is a name or a bracket with the attributes, calls and subscripts after it.
import { Kind, partnerOf, type Span, stringAt, type Tokens } from '../../tokens.ts';

/** Of a chain that is read backwards, or for its names. */
const MAX_LINKS = 32;
const DOTTED_NAME = /[A-Za-z_\x80-\uffff][\w.\x80-\uffff]*/g;
const QUOTED_LITERAL = /\bLiteral\[[^[\]]*\]/g;

const KEYWORDS: ReadonlySet<string> = new Set(
  `False None True and as assert async await break class continue def del elif else except finally for from global if
  import in is lambda nonlocal not or pass raise return try while with yield`.split(/\s+/),
);

export function isName({ kinds, texts }: Tokens, token: number): boolean {
  return kinds[token] === Kind.name && !KEYWORDS.has(texts[token] ?? '');
}

/** The token after this one, or after its group. */
export function after(tokens: Tokens, token: number): number {
  return Math.max(token, partnerOf(tokens, token)) + 1;
}

/** The first token with this text that no bracket in the span holds; else the span's end. */
export function find(tokens: Tokens, { start, end }: Span, text: string): number {
  let token = start;
  while (token < end && tokens.texts[token] !== text) token = after(tokens, token);
  return Math.min(token, end);
}

export function split(tokens: Tokens, { start, end }: Span, separator: string): Span[] {
  const parts: Span[] = [];
  for (let from = start; from < end; ) {
    const to = find(tokens, { start: from, end }, separator);
    if (to > from) parts.push({ start: from, end: to });
    from = to + 1;
  }
  return parts;
}

export function inside(tokens: Tokens, opener: number): Span {
  return { start: opener + 1, end: partnerOf(tokens, opener) };
}

/** Whether the bracket calls or subscripts what stands before it. */
export function isTrailer(tokens: Tokens, opener: number): boolean {
  const before = tokens.kinds[opener - 1];
  return isName(tokens, opener - 1) || before === Kind.close || before === Kind.string;
}

/** The names of `a.b.c`, from `a`. */
export function dottedAt({ kinds, texts }: Tokens, start: number): string[] {
  const names: string[] = [];
  for (let token = start; kinds[token] === Kind.name && names.length < MAX_LINKS; token += 2) {
    names.push(texts[token] ?? '');
    if (texts[token + 1] !== '.') break;
  }
  return names;
}

/** The token of `c` in `a.b.c`, from `a`. */
export function lastNameAt(tokens: Tokens, start: number): number {
  return start + 2 * Math.max(0, dottedAt(tokens, start).length - 1);
}

/** The token of `a` in `a.b.c`, from `c`. `undefined` where the attributes follow something other than a name. */
export function firstNameAt(tokens: Tokens, last: number): number | undefined {
  let token = last;
  while (tokens.texts[token - 1] === '.' && last - token < 2 * MAX_LINKS) token -= 2;
  return isName(tokens, token) && tokens.texts[token - 1] !== '.' ? token : undefined;
}

export function chainEnd(tokens: Tokens, start: number): number {
  let token = after(tokens, start);
  for (;;) {
    const text = tokens.texts[token];
    if (text === '.' && tokens.kinds[token + 1] === Kind.name) token += 2;
    else if (text === '(' || text === '[') token = after(tokens, token);
    else return token;
  }
}

/** The arguments of `a.b(…)`, from `a`. */
export function argumentsAt(tokens: Tokens, start: number): Span[] {
  const opener = lastNameAt(tokens, start) + 1;
  return tokens.texts[opener] === '(' ? split(tokens, inside(tokens, opener), ',') : [];
}

/** The first token of the value in `name=value`. */
export function keywordAmong({ texts }: Tokens, items: readonly Span[], name: string): number | undefined {
  const item = items.find(({ start }) => texts[start] === name && texts[start + 1] === '=');
  return item && item.start + 2;
}

export function stringsIn(tokens: Tokens, { start, end }: Span): string[] {
  return tokens.texts.slice(start, end).flatMap((_, offset) => stringAt(tokens, start + offset) ?? []);
}

/** The dotted names in a quoted type, such as `"list[shop.Cart]"`. */
export function namesInQuotedType(text: string): string[][] {
  return (text.replace(QUOTED_LITERAL, 'Literal').match(DOTTED_NAME) ?? []).map((name) => name.split('.'));
}
