import { largestThatFits } from '../../lib/text/budget.ts';

/** What a token is. Keywords are names: only the parser knows whether `type` or `of` is one. */
export const Kind = { name: 1, operator: 2, string: 3, literal: 4, open: 5, close: 6, end: 7 } as const;

/** The texts of the brackets that have no character of their own. */
export const ELEMENT = '<element>';
export const TEMPLATE = '`';

/**
 * A file as parallel lists, one entry a token; a token is its index. Brackets always pair up, so that the parser can
 * step over a group, and a syntax error cannot spread beyond the group that holds it.
 */
export interface Tokens {
  readonly kinds: number[];
  /** As written; a string keeps its quotes. */
  readonly texts: string[];
  /** From 1. */
  readonly lines: number[];
  /** The other bracket of a pair, or the `>` of a `<` that may hold types. Otherwise 0. */
  readonly partners: number[];
}

/** The tokens from `start` up to, but without, `end`. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

export function lineOf({ lines }: Tokens, token: number): number {
  return lines[token] ?? 1;
}

export function partnerOf({ partners }: Tokens, token: number): number {
  return partners[token] ?? 0;
}

export function contains({ start, end }: Span, token: number): boolean {
  return start <= token && token < end;
}

export function isMemberAccess(text: string | undefined): boolean {
  return text === '.' || text === '?.';
}

/** The text inside a string or a template with no substitution. Escapes are left as written. */
export function stringAt({ kinds, texts }: Tokens, token: number): string | undefined {
  return kinds[token] === Kind.string ? texts[token]?.slice(1, -1) : undefined;
}

/** The comma-separated parts of the group that opens at this token. */
export function itemsOf(tokens: Tokens, opener: number): Span[] {
  const items: Span[] = [];
  const closer = partnerOf(tokens, opener);
  for (let start = opener + 1, token = start; token <= closer; token++) {
    if (token === closer || tokens.texts[token] === ',') {
      if (token > start) items.push({ start, end: token });
      start = token + 1;
    } else token = Math.max(token, partnerOf(tokens, token));
  }
  return items;
}

/** The bracket that opens the group around this token. -1 if there is none within so many tokens and groups. */
export function openerAround(tokens: Tokens, token: number, maxSteps = 1_000): number {
  for (let before = token - 1, steps = 0; before >= 0 && steps < maxSteps; before--, steps++) {
    if (tokens.kinds[before] === Kind.open) return before;
    if (tokens.kinds[before] === Kind.close) before = partnerOf(tokens, before);
  }
  return -1;
}

/** How many of these ascending numbers are below the bound. */
export function countBelow(ascending: readonly number[], bound: number): number {
  let low = 0;
  let high = ascending.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ascending[middle] ?? bound) < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The innermost span that holds the token, of spans that are listed in the order in which they end. */
export function innermost<T extends Span>(spans: readonly T[], token: number, limit = Infinity): T | undefined {
  const before = largestThatFits(spans.length, (count) => (spans[count - 1]?.end ?? 0) <= token);
  for (let index = before; index < spans.length; index++) {
    const span = spans[index];
    if (span && span.end > limit) return undefined;
    if (span && span.start <= token) return span;
  }
  return undefined;
}

/** Of spans in source order, none of which lies in another, the one that holds the token. */
export function spanHolding<T extends Span>(spans: readonly T[], token: number): T | undefined {
  const span = lastStartingBy(spans, token);
  return span && contains(span, token) ? span : undefined;
}

/** Of spans in source order, the last that starts at or before the token. */
export function lastStartingBy<T extends Span>(spans: readonly T[], token: number): T | undefined {
  return spans[largestThatFits(spans.length, (count) => (spans[count - 1]?.start ?? 0) <= token) - 1];
}
