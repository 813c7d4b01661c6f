// Pairs the stored turns with those that today's reader gives. Each rule is one pass over the turns that are still
// unpaired, so the time is linear however many were added or dropped in a row.
import { IdTable } from '../../../transcript/id-table.ts';
import { hashOf, type Sketches, type Trait } from './sketches.ts';

export const UNPAIRED = -1;

interface Rule {
  /** What two turns must have in common. `place` is the nearest pair before them. */
  readonly same: readonly (Trait | 'place')[];
  readonly only?: (turns: Sketches, index: number) => boolean;
}

const USER = hashOf('USER');
const hasId: Rule['only'] = (turns, index) => turns.get(index, 'id') !== 0;
const hasTime: Rule['only'] = (turns, index) => turns.get(index, 'time') !== 0;
const isUsers: Rule['only'] = (turns, index) => turns.get(index, 'class') === USER;

const UNCHANGED: Rule = { same: ['kind', 'id', 'time', 'text'] };

/** For turns that the reader now gives differently, the surest first. */
const CHANGED: readonly Rule[] = [
  { same: ['kind', 'id', 'time'], only: hasId },
  { same: ['id', 'time', 'text'], only: hasTime },
  { same: ['place', 'id', 'text'] },
  { same: ['place', 'kind', 'text'] },
  { same: ['place', 'kind', 'id'], only: hasId },
  // A message that was taken for undelivered stood at the end.
  { same: ['text'], only: isUsers },
  // Where one turn has become several, the user's words stay the user's.
  { same: ['place', 'time', 'class'] },
  { same: ['place', 'time'] },
];

export interface Alignment {
  /** First those that the source held at the last build, then those that it had lost before. */
  readonly stored: Sketches;
  readonly heldBySource: number;
  readonly today: Sketches;
  /** Only then is a difference in text the reader's doing. Otherwise the stored text may be the last copy. */
  readonly isSameSource: boolean;
}

/** For each of today's turns, the index of its stored one. */
export function align({ stored, heldBySource, today, isSameSource }: Alignment): Int32Array {
  const old: Side = { turns: stored, partners: new Int32Array(stored.count).fill(UNPAIRED), nameOfPair: (own) => own };
  const partners = new Int32Array(today.count).fill(UNPAIRED);
  const fresh: Side = { turns: today, partners, nameOfPair: (own) => partners[own] ?? UNPAIRED };
  pairBy(UNCHANGED, old, fresh);
  const held = { ...old, partners: old.partners.subarray(0, heldBySource) };
  for (const rule of CHANGED) if (isSameSource || rule.same.includes('text')) pairBy(rule, held, fresh);
  return partners;
}

interface Side {
  readonly turns: Sketches;
  /** One for each turn that takes part. */
  readonly partners: Int32Array;
  /** Both sides call a pair by the index of its stored turn. */
  nameOfPair(index: number): number;
}

/** Turns that are alike by the rule are paired in their order. */
function pairBy(rule: Rule, stored: Side, today: Side): void {
  const none = stored.turns.count;
  const firstWithKey = new IdTable();
  const lastWithKey = new IdTable();
  const nextAlike = new Int32Array(none).fill(none);
  for (const [index, key] of unpairedKeys(rule, stored)) {
    const previous = lastWithKey.get(key);
    if (previous === undefined) firstWithKey.set(key, index);
    else nextAlike[previous] = index;
    lastWithKey.set(key, index);
  }
  for (const [index, key] of unpairedKeys(rule, today)) {
    const partner = firstWithKey.get(key) ?? none;
    if (partner === none) continue;
    firstWithKey.set(key, nextAlike[partner] ?? none);
    today.partners[index] = partner;
    stored.partners[partner] = index;
  }
}

function* unpairedKeys({ same, only }: Rule, { turns, partners, nameOfPair }: Side): Generator<[number, string]> {
  let place = UNPAIRED;
  for (let index = 0; index < partners.length; index++) {
    if (partners[index] !== UNPAIRED) place = nameOfPair(index);
    else if (only?.(turns, index) ?? true) {
      yield [index, same.map((trait) => (trait === 'place' ? place : turns.get(index, trait))).join()];
    }
  }
}
