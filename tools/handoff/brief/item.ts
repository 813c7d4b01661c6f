import { cutMiddle, ellipsize, sizeOf } from '../../lib/budget.ts';
import { blockQuote } from '../../lib/markdown.ts';
import { oneLine } from '../../lib/printable.ts';

export const SECTIONS = [
  'goal',
  'userWords',
  'ending',
  'openTodos',
  'checks',
  'files',
  'doneTodos',
  'subagents',
  'summary',
  'exchanges',
] as const;

export type Section = (typeof SECTIONS)[number];

const MIN_QUOTE_BYTES = 80;
const MAX_LINE_LENGTH = 300;

/** One entry of the brief. */
export interface Item {
  readonly section: Section;
  /** What it counts as when it is cut, such as `todo`. */
  readonly noun: string;
  readonly seq: number;
  /** Its size when nothing is cut, near enough. */
  readonly bytes: number;
  /** As much of it as fits, or nothing. */
  render(maxBytes: number): Rendered | undefined;
}

export interface Rendered {
  readonly text: string;
  readonly whole: boolean;
}

type Place = Pick<Item, 'section' | 'noun' | 'seq'>;

export function lineItem(place: Place, text: string): Item {
  const bytes = sizeOf(text);
  return { ...place, bytes, render: (maxBytes) => (bytes <= maxBytes ? { text, whole: true } : undefined) };
}

/** Someone's text under a label. It can shrink, by `shorten`. */
export function quoteItem(place: Place, label: string, text: string, shorten = shortenMiddle): Item {
  const render = (maxBytes: number): Rendered | undefined => {
    // Quoting adds to each line, so the room for the text itself is found by trying.
    for (let room = maxBytes - sizeOf(label) - '\n> \n'.length; room >= Math.min(MIN_QUOTE_BYTES, sizeOf(text)); ) {
      const kept = shorten(text, room);
      const quoted = `${label}\n${blockQuote(kept.trim())}\n`;
      if (sizeOf(quoted) <= maxBytes) return { text: quoted, whole: kept === text };
      room = Math.floor((Math.min(room, sizeOf(kept)) * maxBytes) / sizeOf(quoted)) - 1;
    }
    return undefined;
  };
  return { ...place, bytes: sizeOf(label) + sizeOf(text) + 2 * text.split('\n').length + 2, render };
}

export function line(text: string): string {
  return ellipsize(oneLine(text), MAX_LINE_LENGTH);
}

function shortenMiddle(text: string, maxBytes: number): string {
  return cutMiddle(text, maxBytes).text;
}
