import { sha256 } from '../../lib/sha256.ts';
import { IdTable } from '../../transcript/id-table.ts';
import { type NumberedTurn, parentOf, type StoredTurn } from '../store/timeline.ts';
import { toStoredTurn } from './stored-turn.ts';

const CLAIMED = 0;

/** Stored turns, by what they say and what they follow, so that reading a source again gives each its old `seq`. */
export class KnownTurns {
  readonly #seqs = new IdTable();

  static of(turns: Iterable<NumberedTurn>): KnownTurns {
    const known = new KnownTurns();
    // Redacted again, so that a turn stored under older rules still matches.
    for (const turn of turns) known.add(identityOf(toStoredTurn(turn, undefined), parentOf(turn)), turn.seq);
    return known;
  }

  /** The same words may follow one turn several times, after a rewind, so each identity has numbered slots. */
  add(identity: string, seq: number): void {
    let slot = 0;
    while (this.#seqs.get(`${identity}${slot}`) !== undefined) slot++;
    this.#seqs.set(`${identity}${slot}`, seq);
  }

  /** Each stored turn can be claimed once. */
  claim(identity: string): number | undefined {
    for (let slot = 0; ; slot++) {
      const seq = this.#seqs.get(`${identity}${slot}`);
      if (seq === CLAIMED) continue;
      if (seq !== undefined) this.#seqs.set(`${identity}${slot}`, CLAIMED);
      return seq;
    }
  }
}

/** Leaves out what can differ between two readings of one turn: its time, and whatever came from other files. */
export function identityOf(turn: StoredTurn, parentSeq: number): string {
  const facts = {
    ...turn,
    seq: undefined,
    after: parentSeq,
    ts: undefined,
    text: undefined,
    subagent: turn.subagent?.id,
    inheritance: undefined,
  };
  return sha256(JSON.stringify(facts) + turn.text);
}
