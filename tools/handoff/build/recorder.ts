import { rangesInclude } from '../../lib/ledger/ranges.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import type { Position } from '../../transcript/format.ts';
import { TIMELINE, type TimelineState } from '../store/manifest.ts';
import type { NumberedTurn, StoredTurn } from '../store/timeline.ts';
import { fileOf, type View } from '../store/view.ts';
import { type Branches, branchesOf } from './branches.ts';
import { identityOf, KnownTurns } from './known-turns.ts';
import { type EnrichedTurn, toStoredTurn } from './stored-turn.ts';

type Appender = Pick<LedgerWriter, 'records' | 'append'>;

/** Gives each turn that is read a `seq`: its old one if it is stored already, else the next, by appending it. */
export class Recorder {
  /** The `seq` of each position. */
  readonly seqs: number[];
  readonly #writer: Appender;
  readonly #before: TimelineState;
  readonly #known: KnownTurns;

  constructor(writer: Appender, before: TimelineState, known: KnownTurns, savedSeqs?: Int32Array) {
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
      (mayBeStored ? this.#known.claim(identityOf(stored, parentSeq), turn.ts) : undefined) ??
      this.#writer.append(stored);
    this.seqs.push(seq);
    const numbered: StoredTurn & { seq?: number } = stored;
    numbered.seq = seq;
    return numbered as NumberedTurn;
  }

  /** `path` holds the positions of the present conversation. */
  branches(path: readonly Position[]): Branches {
    return { ...branchesOf(this.seqs, path), inserted: this.#before.inserted };
  }

  isInserted(seq: number): boolean {
    return rangesInclude(this.#before.inserted ?? [], seq);
  }
}

/** Numbers a source's turns as the next build of this handoff would, and writes nothing. A stored turn gives `undefined`. */
export function foresee(view: View): (turn: EnrichedTurn, parent: Position) => NumberedTurn | undefined {
  const { timeline } = view.manifest;
  const counter = { records: timeline.ledger.records, append: () => ++counter.records };
  const recorder = new Recorder(counter, timeline, KnownTurns.of(fileOf(view, TIMELINE), timeline));
  return (turn, parent) => {
    const numbered = recorder.record(turn, parent);
    return numbered.seq > timeline.ledger.records ? numbered : undefined;
  };
}
