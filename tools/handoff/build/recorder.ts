import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import type { Position } from '../../transcript/format.ts';
import type { TimelineState } from '../store/manifest.ts';
import { countInRanges, type SeqRange, subtractRanges, toRanges } from '../store/ranges.ts';
import type { NumberedTurn, Rewind, StoredTurn } from '../store/timeline.ts';
import { identityOf, type KnownTurns } from './known-turns.ts';
import { type EnrichedTurn, toStoredTurn } from './stored-turn.ts';

export type Branches = Pick<TimelineState, 'live' | 'rewound'>;

/** Gives each turn that is read a `seq`: its old one if it is stored already, else the next, by appending it. */
export class Recorder {
  /** The `seq` of each position. */
  readonly seqs: number[];
  readonly #writer: LedgerWriter;
  readonly #before: TimelineState;
  readonly #known: KnownTurns;

  constructor(writer: LedgerWriter, before: TimelineState, known: KnownTurns, savedSeqs?: Int32Array) {
    this.seqs = savedSeqs ? Array.from(savedSeqs) : [0];
    this.#writer = writer;
    this.#before = before;
    this.#known = known;
  }

  record(turn: EnrichedTurn, parent: Position): NumberedTurn {
    const parentSeq = this.seqs[parent] ?? 0;
    const stored = toStoredTurn(turn, parentSeq === this.#writer.records ? undefined : parentSeq);
    const mayBeStored = parentSeq <= this.#before.ledger.records;
    const seq =
      (mayBeStored ? this.#known.claim(identityOf(stored, parentSeq)) : undefined) ?? this.#writer.append(stored);
    this.seqs.push(seq);
    const numbered: StoredTurn & { seq?: number } = stored;
    numbered.seq = seq;
    return numbered as NumberedTurn;
  }

  /** `path` holds the positions of the present conversation. */
  branches(path: readonly Position[]): Branches {
    const live = toRanges(path.map((position) => this.seqs[position] ?? 0));
    return { live, rewound: subtractRanges(toRanges(Int32Array.from(this.seqs).sort().subarray(1)), live) };
  }

  /** Appends the record that retires and restores turns, if any must be, and puts the timeline on disk. */
  finish({ live, rewound }: Branches): TimelineState {
    const before = this.#before;
    const added: SeqRange[] =
      this.#writer.records > before.ledger.records ? [[before.ledger.records + 1, this.#writer.records]] : [];
    const presumedLive = [...before.live, ...added];
    const rewind: Rewind = {
      kind: 'rewind',
      retire: subtractRanges(presumedLive, live),
      restore: subtractRanges(live, presumedLive),
    };
    if (rewind.retire.length + rewind.restore.length > 0) this.#writer.append(rewind);
    const abandonedTurns = before.abandonedTurns + countInRanges(rewind.retire) - countInRanges(rewind.restore);
    return { ledger: this.#writer.sync(), live, rewound, abandonedTurns };
  }
}
