import { sizeOf } from '../../lib/budget.ts';
import type { Item, Rendered } from './item.ts';
import type { UserItems } from './user-items.ts';

/** Shares of the room, and sizes in bytes. */
const URGENT_SHARE = 0.1;
const ANCHOR_SHARE = 0.2;
const LONG_MESSAGE_SHARE = 0.25;
const MIN_URGENT_BYTES = 420;
const SHORT_MESSAGE_BYTES = 500;
const SHORT_CHECK_BYTES = 400;
const EARLIER_REPLY_BYTES = 900;
const LONG_TEXT_BYTES = 4000;
const FIRST_FEW = 5;
const LONG_LIST = 60;

/** Each list has its most important entry first. */
export interface Content {
  readonly user: UserItems;
  readonly ending: Item[];
  readonly failingChecks: Item[];
  readonly otherChecks: Item[];
  readonly openTodos: Item[];
  readonly files: Item[];
  readonly replies: Item[];
  readonly summary: Item[];
  readonly background: Item[];
}

export type Allocation = ReadonlyMap<Item, Rendered>;

/** Decides what is shown. The order of the lines below is the order of worth. */
export function allocate(content: Content, room: number): Allocation {
  const { user, ending, failingChecks, openTodos, replies } = content;
  const page = new Page(room);
  page.place(ending.slice(0, 1));
  page.place(user.anchors, Math.max(room * ANCHOR_SHARE, 140));

  // Whatever the user said, the next agent must hear of the newest failure and the work in hand.
  const urgent = Math.max(room * URGENT_SHARE, MIN_URGENT_BYTES);
  const reserved = Math.max(0, page.room - urgent);
  page.withholding(reserved, () => {
    page.place(failingChecks.slice(0, 1), SHORT_CHECK_BYTES);
    page.place([...openTodos.slice(0, FIRST_FEW), ...ending.slice(1, 3)]);
  });

  if (page.fits(user.all)) page.place(user.all);
  page.place(user.byWorth, SHORT_MESSAGE_BYTES);
  // Past this share a message is mostly a pasted log, and waits until the facts are in.
  page.place([...user.anchors, ...user.byWorth], room * LONG_MESSAGE_SHARE);

  page.place([...ending, ...openTodos.slice(0, LONG_LIST)]);
  page.place(failingChecks.slice(0, FIRST_FEW), SHORT_CHECK_BYTES);
  page.place(replies.slice(0, 1), EARLIER_REPLY_BYTES);
  page.place([...content.otherChecks.slice(0, FIRST_FEW), ...content.files.slice(0, LONG_LIST / 3)]);
  page.place(failingChecks.slice(0, LONG_LIST / 3));
  page.place([...replies.slice(0, 1), ...content.summary], LONG_TEXT_BYTES);
  page.place([...content.files.slice(0, LONG_LIST), ...content.otherChecks.slice(0, LONG_LIST / 3)]);
  page.place(replies, EARLIER_REPLY_BYTES);
  page.place(content.background.slice(0, LONG_LIST / 2));
  page.place([...user.anchors, ...user.byWorth]);
  return page.shown;
}

class Page {
  readonly shown = new Map<Item, Rendered>();
  room: number;

  constructor(room: number) {
    this.room = room;
  }

  /** Adds each item, or lets it grow, up to `maxBytes` and as far as there is room. */
  place(items: readonly Item[], maxBytes: number = Number.POSITIVE_INFINITY): void {
    for (const item of items) {
      const used = this.#bytesOf(item);
      const limit = Math.floor(Math.min(maxBytes, this.room + used - '\n'.length));
      const rendered = this.shown.get(item)?.whole || limit <= used ? undefined : item.render(limit);
      if (!rendered) continue;
      this.shown.set(item, rendered);
      this.room -= this.#bytesOf(item) - used;
    }
  }

  fits(items: readonly Item[]): boolean {
    return items.reduce((sum, item) => sum + item.bytes + '\n'.length - this.#bytesOf(item), 0) <= this.room;
  }

  withholding(bytes: number, place: () => void): void {
    this.room -= bytes;
    place();
    this.room += bytes;
  }

  #bytesOf(item: Item): number {
    const rendered = this.shown.get(item);
    return rendered ? sizeOf(rendered.text) + '\n'.length : 0;
  }
}
