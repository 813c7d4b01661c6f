import { sizeOf } from '../../lib/text/budget.ts';
import type { Item, Rendered } from './item.ts';

const UNLIMITED = Number.POSITIVE_INFINITY;
const LEAST_QUOTE_BYTES = 350;

export type Allocation = ReadonlyMap<Item, Rendered>;

export interface Limits {
  /** The most that any one item may have. */
  readonly each?: number;
  /** The most that all of them may add. */
  readonly together?: number;
  /** The least that a quotation must have if it is cut. A scrap of a sentence only misleads. */
  readonly least?: number;
}

/** The room of a brief, as it is given out. */
export class Page {
  readonly shown = new Map<Item, Rendered>();
  readonly #items: ReadonlySet<Item>;
  room: number;

  /** Only these items are ever placed. */
  constructor(items: readonly Item[], room: number) {
    this.#items = new Set(items);
    this.room = room;
  }

  /** Adds each item, or lets it grow, as far as the limits and the room allow. */
  place(
    items: readonly Item[],
    { each = UNLIMITED, together = UNLIMITED, least = LEAST_QUOTE_BYTES }: Limits = {},
  ): void {
    const floor = Math.max(0, this.room - together);
    for (const item of items.filter((candidate) => this.#items.has(candidate))) {
      if (item.needs && !this.shown.has(item.needs)) continue;
      const used = this.#bytesOf(item);
      const limit = Math.floor(Math.min(each, this.room - floor + used - '\n'.length));
      const isAScrap = item.quotes !== undefined && limit < Math.min(least, item.bytes);
      const rendered = this.shown.get(item)?.whole || limit <= used || isAScrap ? undefined : item.render(limit);
      if (!rendered || sizeOf(rendered.text) < used - '\n'.length) continue;
      this.shown.set(item, rendered);
      this.room -= this.#bytesOf(item) - used;
    }
  }

  #bytesOf(item: Item): number {
    const rendered = this.shown.get(item);
    return rendered ? sizeOf(rendered.text) + '\n'.length : 0;
  }
}
