const INITIAL_SLOTS = 4;
const CELLS_PER_SLOT = 3;

/**
 * A map from text to a whole number that keeps a 64-bit hash in place of each key. A long session has hundreds of
 * thousands of ids; here one takes 12 bytes, outside the garbage-collected heap, and the table saves as it is.
 */
export class IdTable {
  /** For each slot: both halves of the hash, then the value plus one, so that 0 marks a free slot. */
  #cells: Int32Array;
  #used = 0;

  constructor(saved: Int32Array = new Int32Array(INITIAL_SLOTS * CELLS_PER_SLOT)) {
    this.#cells = saved;
    for (let cell = 2; cell < saved.length; cell += CELLS_PER_SLOT) if (saved[cell] !== 0) this.#used++;
  }

  get(key: string): number | undefined {
    const [low, high] = hash64(key);
    const stored = this.#cells[this.#find(low, high) + 2];
    return stored ? stored - 1 : undefined;
  }

  set(key: string, value: number): void {
    if (this.#used * CELLS_PER_SLOT > this.#cells.length * 0.7) this.#grow();
    const [low, high] = hash64(key);
    this.#put(low, high, value + 1);
  }

  save(): Int32Array {
    return this.#cells.slice();
  }

  #find(low: number, high: number): number {
    const cells = this.#cells;
    const lastSlot = cells.length / CELLS_PER_SLOT - 1;
    for (let slot = low & lastSlot; ; slot = (slot + 1) & lastSlot) {
      const cell = slot * CELLS_PER_SLOT;
      if (cells[cell + 2] === 0 || (cells[cell] === low && cells[cell + 1] === high)) return cell;
    }
  }

  #put(low: number, high: number, stored: number): void {
    const cell = this.#find(low, high);
    if (this.#cells[cell + 2] === 0) this.#used++;
    this.#cells[cell] = low;
    this.#cells[cell + 1] = high;
    this.#cells[cell + 2] = stored;
  }

  #grow(): void {
    const old = this.#cells;
    this.#cells = new Int32Array(old.length * 2);
    this.#used = 0;
    for (let cell = 0; cell < old.length; cell += CELLS_PER_SLOT) {
      const stored = old[cell + 2];
      if (stored) this.#put(old[cell] ?? 0, old[cell + 1] ?? 0, stored);
    }
  }
}

/** Two independent multiply-and-shift hashes. */
function hash64(key: string): [number, number] {
  let low = 0x243f6a88;
  let high = 0x13198a2e;
  for (let index = 0; index < key.length; index++) {
    const unit = key.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x9e3779b1);
    low ^= low >>> 15;
    high = Math.imul(high ^ unit, 0x85ebca6b);
    high ^= high >>> 13;
  }
  return [low, high];
}
