// An upgrade may find a turn between two stored ones. It gets the next free `seq`, so it is stored after turns that
// follow it in the conversation.
import { type SeqRange, toRanges } from '../../lib/ledger/ranges.ts';

/** The inserted turns: those that come before a turn with a lower `seq`. `parents` holds the parent of each `seq`. */
export function findInserted(parents: Int32Array): SeqRange[] {
  const isInserted = new Uint8Array(parents.length);
  for (let seq = 1; seq < parents.length; seq++) {
    for (let above = parents[seq] ?? 0; above > seq && !isInserted[above]; above = parents[above] ?? 0) {
      isInserted[above] = 1;
    }
  }
  return toRanges(Int32Array.from(isInserted.keys()).filter((seq) => isInserted[seq]));
}

/** Inserted turns, by where they belong. */
export class Insertions<Item extends { readonly seq: number }> {
  readonly #byParent = new Map<number, Item[]>();

  add(item: Item, parentSeq: number): void {
    const siblings = this.#byParent.get(parentSeq);
    if (siblings) siblings.push(item);
    else this.#byParent.set(parentSeq, [item]);
  }

  /** Those that come between this turn and the next one that was not inserted, in order. */
  *after(seq: number): Generator<Item> {
    const waiting = this.#childrenLastFirst(seq);
    for (let item = waiting.pop(); item; item = waiting.pop()) {
      yield item;
      for (const child of this.#childrenLastFirst(item.seq)) waiting.push(child);
    }
  }

  #childrenLastFirst(seq: number): Item[] {
    return [...(this.#byParent.get(seq) ?? [])].reverse();
  }
}
