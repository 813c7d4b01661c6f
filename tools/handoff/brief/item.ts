import { once } from '../../lib/laziness/once.ts';
import { ellipsize, largestThatFits, sizeOf } from '../../lib/text/budget.ts';
import { blockQuote, codeBlock, inlineCode } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Shorten } from '../prose/excerpt.ts';
import type { Section } from './sections.ts';

export const USER_NOUN = 'user message';
export const REPLY_NOUN = 'agent message';

const MIN_QUOTE_BYTES = 80;
const MAX_LINE_LENGTH = 300;

/** One entry of the brief. */
export interface Item extends Place {
  /** Its size when nothing is cut, near enough. */
  readonly bytes: number;
  /** It is shown only together with this one. */
  readonly needs?: Item;
  /** Where it is kept short whatever the room, the item as it would be otherwise. */
  readonly uncapped?: Item;
  /** As much of it as fits, or nothing. */
  render(maxBytes: number): Rendered | undefined;
}

export interface Place {
  readonly section: Section;
  /** What it counts as when it is cut, such as `todo`. */
  readonly noun: string;
  readonly seq: number;
  /** For a quotation of one turn of this handoff, whose words they are. The turn holds all that was cut from it. */
  readonly quotes?: 'user' | 'other';
}

export interface Rendered {
  readonly text: string;
  readonly whole: boolean;
}

export function lineItem(place: Place, text: string): Item {
  return shrinkingItem(place, 0, () => text);
}

/** A line with lines of output or code below it. It shrinks by dropping those from the end. */
export function listingItem(place: Place, head: string, lines: readonly string[]): Item {
  const listing = (shown: number): string => codeBlock(lines.slice(0, shown).join('\n')).replace(/^/gm, '  ');
  return shrinkingItem(place, lines.length, (shown) => (shown === 0 ? head : `${head}\n${listing(shown)}`));
}

/** `textWith` gives its text with so many of its details, from none to all. */
export function shrinkingItem(place: Place, details: number, textWith: (shown: number) => string): Item {
  return {
    ...place,
    bytes: sizeOf(textWith(details)),
    render(maxBytes) {
      const shown = largestThatFits(details, (amount) => sizeOf(textWith(amount)) <= maxBytes);
      const text = textWith(shown);
      return sizeOf(text) <= maxBytes ? { text, whole: shown === details } : undefined;
    },
  };
}

/** Someone's text under a label. It can shrink, by `shorten`. */
export function quoteItem(place: Place, label: string, text: string, shorten: Shorten): Item {
  const shortener = once(() => shorten(text));
  const size = sizeOf(text);
  const render = (maxBytes: number): Rendered | undefined => {
    // Quoting adds to each line, so the room for the text itself is found by trying.
    for (let room = maxBytes - sizeOf(label) - '\n> \n'.length; room >= Math.min(MIN_QUOTE_BYTES, size); ) {
      const kept = shortener()(room);
      const quoted = `${label}\n${blockQuote(kept.trim())}\n`;
      if (sizeOf(quoted) <= maxBytes) return { text: quoted, whole: kept === text };
      room = Math.floor((Math.min(room, sizeOf(kept)) * maxBytes) / sizeOf(quoted)) - 1;
    }
    return undefined;
  };
  return { ...place, bytes: sizeOf(label) + size + 2 * text.split('\n').length + 2, render };
}

/** The same item, never larger than this however much room there is. */
export function capped(item: Item, maxBytes: number): Item {
  return {
    ...item,
    uncapped: item,
    bytes: Math.min(item.bytes, maxBytes),
    render: (room) => item.render(Math.min(room, maxBytes)),
  };
}

export function line(text: string): string {
  return ellipsize(oneLine(text), MAX_LINE_LENGTH);
}

export function code(text: string): string {
  return inlineCode(line(text));
}
