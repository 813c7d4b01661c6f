// How much each term counts in one session, packed so that thousands of sessions can be asked without parsing any.
import { listTerms, type Passage, WEIGHT_OF_KIND } from './passage.ts';

const WEIGHT_BITS = 8;
const MAX_WEIGHT = 2 ** WEIGHT_BITS - 1;

export interface Weighed {
  /** Sorted. Each has a term's hash in its upper bits, and the term's weight in the rest. */
  readonly records: Uint32Array;
  /** The weight of all its text, by which a long session is kept from winning every question. */
  readonly length: number;
}

/** A term counts once a passage, so that one pasted log cannot outweigh a conversation. */
export function weighTerms(passages: readonly Passage[]): Weighed {
  const weights = new Map<number, number>();
  let length = 0;
  for (const passage of passages) {
    const [terms, weight] = [listTerms(passage), WEIGHT_OF_KIND[passage.kind]];
    length += terms.length * weight;
    for (const term of new Set(terms)) {
      const hash = hashOfTerm(term);
      weights.set(hash, (weights.get(hash) ?? 0) + weight);
    }
  }
  const records = Uint32Array.from(weights, ([hash, weight]) => (hash << WEIGHT_BITS) | Math.min(weight, MAX_WEIGHT));
  return { records: records.sort(), length };
}

export function weightOf({ records }: Weighed, hash: number): number {
  let low = 0;
  let high = records.length - 1;
  while (low <= high) {
    const middle = (low + high) >> 1;
    const record = records[middle] ?? 0;
    const found = record >>> WEIGHT_BITS;
    if (found === hash) return record & MAX_WEIGHT;
    if (found < hash) low = middle + 1;
    else high = middle - 1;
  }
  return 0;
}

/** FNV-1a, folded to 24 bits. Two terms may share a hash, so a session is only shown once its passages are seen to match. */
export function hashOfTerm(term: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < term.length; index++) hash = Math.imul(hash ^ term.charCodeAt(index), 0x01000193);
  return (hash ^ (hash << 24)) >>> WEIGHT_BITS;
}
