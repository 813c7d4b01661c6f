// Pairs the stored turns with those that today's reader gives. Each rule is one pass over the turns that are still
// unpaired, so the time is linear however many were added or dropped in a row.
import { IdTable } from '../../../transcript/id-table.ts';
import { hashOf, type Sketches, type Trait } from './sketches.ts';

export const UNPAIRED = -1;

interface Rule {
  /** What two turns must have in common. `place` is the nearest pair before them. */
  readonly same: readonly (Trait | 'place')[];
  readonly only?: (turns: Sketches, index: number) => boolean;
  /** Like `only`, but for the stored turn alone. */
  readonly onlyStored?: Rule['only'];
}

const USER = hashOf('USER');
const hasId: Rule['only'] = (turns, index) => turns.get(index, 'id') !== 0;
const hasTime: Rule['only'] = (turns, index) => turns.get(index, 'time') !== 0;
const isUsers: Rule['only'] = (turns, index) => turns.get(index, 'class') === USER;

const IDENTITY = ['kind', 'id', 'time', 'text'] as const;
const UNCHANGED: Rule = { same: IDENTITY };

/** For turns that the reader now gives differently, the surest first. */
const CHANGED: readonly Rule[] = [
  { same: ['kind', 'id', 'time'], only: hasId },
  { same: ['id', 'time', 'text'], only: hasTime },
  { same: ['place', 'id', 'text'] },
  { same: ['place', 'kind', 'text'] },
  { same: ['place', 'kind', 'id'], only: hasId },
  // An older reader may have taken a message for undelivered and put it at the end, so its place says nothing.
  { same: ['text'], only: isUsers },
  // Where one stored turn has become several, the user's words are paired with the user's words.
  { same: ['place', 'time', 'class'] },
  { same: ['place', 'time'] },
];

/** For the stand-ins of a salvaged timeline. */
const FILLS_A_GAP: Rule = { same: ['place'], onlyStored: (turns, index) => turns.isStandIn(index) };

export interface Alignment {
  /** First those that the source held at the last build, then those that it had lost before. */
  readonly stored: Sketches;
  readonly heldBySource: number;
  readonly today: Sketches;
  /**
   * The source has not changed, so any difference in text is the reader's doing. Otherwise the stored text may be the
   * last copy.
   */
  readonly isSameSource: boolean;
}

/** For each of today's turns, the index of its stored one. */
export function align({ stored, heldBySource, today, isSameSource }: Alignment): Int32Array {
  const old: Side = { turns: stored, partners: new Int32Array(stored.count).fill(UNPAIRED), nameOfPair: (own) => own };
  const partners = new Int32Array(today.count).fill(UNPAIRED);
  const fresh: Side = { turns: today, partners, nameOfPair: (own) => partners[own] ?? UNPAIRED };
  const held = { ...old, partners: old.partners.subarray(0, heldBySource) };
  pairInStep(held, fresh);
  pairBy(UNCHANGED, old, fresh);
  for (const rule of CHANGED) if (isSameSource || rule.same.includes('text')) pairBy(rule, held, fresh);
  pairBy(FILLS_A_GAP, held, fresh);
  return partners;
}

interface Side {
  readonly turns: Sketches;
  /** One for each turn that takes part. */
  readonly partners: Int32Array;
  /** A pair is named by the index of its stored turn, in both lists. */
  nameOfPair(index: number): number;
}

/**
 * Pairs first with first and second with second, for as long as they are alike. A stand-in is like any turn, provided
 * that the two are still in step after it. Otherwise a lost "yes" would be taken for the next "yes".
 */
function pairInStep(stored: Side, today: Side): void {
  const shared = Math.min(stored.partners.length, today.partners.length);
  const isAlike = (index: number): boolean =>
    IDENTITY.every((trait) => stored.turns.get(index, trait) === today.turns.get(index, trait));
  let inStep = 0;
  for (let index = 0; index < shared; index++) {
    const isStandIn = stored.turns.isStandIn(index);
    if (!isStandIn && !isAlike(index)) break;
    if (!isStandIn || index === shared - 1) inStep = index + 1;
  }
  for (let index = 0; index < inStep; index++) [stored.partners[index], today.partners[index]] = [index, index];
}

/** Turns that are alike by the rule are paired in their order. */
function pairBy(rule: Rule, stored: Side, today: Side): void {
  const none = stored.turns.count;
  const firstWithKey = new IdTable();
  const lastWithKey = new IdTable();
  const nextAlike = new Int32Array(none).fill(none);
  for (const [index, key] of unpairedKeys({ only: rule.onlyStored, ...rule }, stored)) {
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
