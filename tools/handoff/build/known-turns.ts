import { mergeRanges, subtractRanges } from '../../lib/ledger/ranges.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { IdTable } from '../../transcript/id-table.ts';
import type { TimelineState } from '../store/manifest.ts';
import { parentOf, readTurns, type StoredTurn } from '../store/timeline.ts';
import { toStoredTurn } from './stored-turn.ts';

/** Stored turns, by what they say and what they follow, so that reading a source again gives each its old `seq`. */
export class KnownTurns {
  readonly #seqs = new IdTable();
  readonly #claimed = new IdTable();

  /** A timeline may hold an abandoned copy of its turns. Those that the source held at the last build go first. */
  static of(timelineFile: string, { ledger, live, rewound }: TimelineState): KnownTurns {
    const known = new KnownTurns();
    const held = mergeRanges(live, rewound);
    for (const ranges of [held, subtractRanges([[1, ledger.records]], held)]) {
      for (const turn of readTurns(timelineFile, ledger, ranges)) {
        // Redacted again, so that a turn stored under older rules still matches.
        const identity = identityOf(toStoredTurn(turn, undefined), parentOf(turn));
        known.add(identity, turn.seq);
        if (turn.ts !== undefined) known.add(`${identity}${turn.ts}`, turn.seq);
      }
    }
    return known;
  }

  /** The same words may follow one turn several times, after a rewind, so each identity has numbered slots. */
  add(identity: string, seq: number): void {
    let slot = 0;
    while (this.#seqs.get(`${identity}${slot}`) !== undefined) slot++;
    this.#seqs.set(`${identity}${slot}`, seq);
  }

  /** Each stored turn can be claimed once. Of several alike, the one of the same time goes first. */
  claim(identity: string, ts: string | undefined): number | undefined {
    const seq = (ts === undefined ? undefined : this.#firstFree(`${identity}${ts}`)) ?? this.#firstFree(identity);
    if (seq !== undefined) this.#claimed.set(String(seq), seq);
    return seq;
  }

  #firstFree(identity: string): number | undefined {
    for (let slot = 0; ; slot++) {
      const seq = this.#seqs.get(`${identity}${slot}`);
      if (seq === undefined || this.#claimed.get(String(seq)) === undefined) return seq;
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
