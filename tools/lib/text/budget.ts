// Every cut says how much it took away. Redact first: a secret that straddles a cut is no longer recognised.
import { withCommas } from './wording.ts';

/** `bytes` of UTF-8, or `characters` as `String.length` counts them. */
export type Unit = 'bytes' | 'characters';

export interface Cut {
  readonly text: string;
  /** In the unit of the limit; 0 where the text is whole. */
  readonly omitted: number;
}

export function sizeOf(text: string, unit: Unit = 'bytes'): number {
  return unit === 'bytes' ? Buffer.byteLength(text) : text.length;
}

/** The longest start that fits. No character is split. */
export function keepStart(text: string, limit: number, unit: Unit = 'bytes'): Cut {
  const size = sizeOf(text, unit);
  if (size <= limit) return { text, omitted: 0 };
  if (unit === 'characters') {
    const room = Math.max(0, Math.floor(limit));
    const kept = (text.codePointAt(room - 1) ?? 0) > 0xffff ? room - 1 : room;
    return { text: text.slice(0, kept), omitted: size - kept };
  }
  const { read, written } = new TextEncoder().encodeInto(text, Buffer.allocUnsafe(Math.max(0, Math.floor(limit))));
  return { text: text.slice(0, read), omitted: size - written };
}

/** The longest end that fits. No character is split. */
export function keepEnd(text: string, limit: number, unit: Unit = 'bytes'): Cut {
  const size = sizeOf(text, unit);
  if (size <= limit) return { text, omitted: 0 };
  let start = text.length;
  let used = 0;
  while (start > 0) {
    const width = (text.codePointAt(start - 2) ?? 0) > 0xffff ? 2 : 1;
    const cost = sizeOf(text.slice(start - width, start), unit);
    if (used + cost > limit) break;
    used += cost;
    start -= width;
  }
  return { text: text.slice(start), omitted: size - used };
}

/** The start and the end, around a marker that counts the cut. The marker is within the limit. */
export function cutMiddle(text: string, limit: number, unit: Unit = 'bytes'): Cut {
  const size = sizeOf(text, unit);
  if (size <= limit) return { text, omitted: 0 };
  const marker = (omitted: number): string => ` […${withCommas(omitted)} ${unit} cut…] `;
  const room = limit - sizeOf(marker(size), unit);
  if (room <= 0) return keepStart(text, limit, unit);
  const start = keepStart(text, Math.ceil((room * 2) / 3), unit).text;
  const end = keepEnd(text, room - sizeOf(start, unit), unit).text;
  const omitted = size - sizeOf(start, unit) - sizeOf(end, unit);
  return { text: `${start}${marker(omitted)}${end}`, omitted };
}

/** The leading whole lines that fit; `omittedLines` counts the others. */
export function keepLines(text: string, limit: number, unit: Unit = 'bytes'): Cut & { readonly omittedLines: number } {
  const start = keepStart(text, limit, unit);
  if (start.omitted === 0) return { ...start, omittedLines: 0 };
  const kept = text.slice(0, start.text.lastIndexOf('\n') + 1);
  const rest = text.slice(kept.length);
  return { text: kept, omitted: sizeOf(rest, unit), omittedLines: rest.replace(/\n$/, '').split('\n').length };
}

/** For a label: at most `characters` long, ending in `…` where it was longer. */
export function ellipsize(text: string, characters: number): string {
  return text.length <= characters ? text : `${keepStart(text, characters - 1, 'characters').text.trimEnd()}…`;
}

/** The largest count from 0 to `most` that fits, given that a smaller one always does. 0 is never tried. */
export function largestThatFits(most: number, fits: (count: number) => boolean): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
