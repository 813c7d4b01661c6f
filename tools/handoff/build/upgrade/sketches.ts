import { sha256 } from '../../../lib/seal/sha256.ts';
import type { StoredTurn } from '../../store/timeline.ts';

const TRAITS = ['class', 'kind', 'id', 'time', 'text'] as const;
const HASH_DIGITS = 12;

export type Trait = (typeof TRAITS)[number];

/** What tells each turn of a list from the others, in a few bytes a turn outside the garbage-collected heap. */
export class Sketches {
  #cells = new Float64Array(TRAITS.length);
  #count = 0;
  readonly #standIns = new Set<number>();

  get count(): number {
    return this.#count;
  }

  add(turn: StoredTurn): void {
    if (turn.damage === 'missing' || turn.damage === 'end') this.#standIns.add(this.#count);
    const start = this.#count++ * TRAITS.length;
    if (start === this.#cells.length) {
      const grown = new Float64Array(start * 2);
      grown.set(this.#cells);
      this.#cells = grown;
    }
    const values = { ...turn, id: turn.callId ?? turn.subagent?.id, time: turn.ts };
    for (const [column, trait] of TRAITS.entries()) this.#cells[start + column] = hashOf(values[trait]);
  }

  /** Whether it only holds the place of a turn that was lost. */
  isStandIn(index: number): boolean {
    return this.#standIns.has(index);
  }

  get(index: number, trait: Trait): number {
    return this.#cells[index * TRAITS.length + TRAITS.indexOf(trait)] ?? 0;
  }
}

/** 0 where there is no value. */
export function hashOf(value: string | undefined): number {
  return value === undefined ? 0 : Number.parseInt(sha256(value).slice(0, HASH_DIGITS), 16);
}
