import { readLedger } from '../../../lib/ledger/reader.ts';
import type { LedgerWriter } from '../../../lib/ledger/writer.ts';
import type { Position } from '../../../transcript/format.ts';
import { findInserted } from '../../store/insertions.ts';
import { type DamageMark, lossOf } from '../../store/loss.ts';
import { TIMELINE, type TimelineState } from '../../store/manifest.ts';
import { parentOf, type Rewind, type StoredTurn } from '../../store/timeline.ts';
import { fileOf, type View } from '../../store/view.ts';
import { branchesOf, finishTimeline } from '../branches.ts';
import { toStoredTurn } from '../stored-turn.ts';
import { TurnSpool } from './turn-spool.ts';

export interface Rereading {
  /** For each position, the `seq` of the stored turn that it is, or 0 for a turn that is new. */
  readonly storedSeqs: ArrayLike<number>;
  /** The positions of the present conversation. */
  readonly path: readonly Position[];
}

/**
 * Writes the timeline anew with the turns that `reread` puts into the spool. One that is stored takes its record's
 * place, a new one goes to the end, and every other record is kept.
 */
export function upgradeTimeline(
  view: View,
  writer: LedgerWriter,
  reread: (spool: TurnSpool) => Rereading,
): TimelineState {
  const spool = new TurnSpool();
  try {
    return rewrite(view, writer, spool, reread(spool));
  } finally {
    spool.close();
  }
}

function rewrite(view: View, writer: LedgerWriter, spool: TurnSpool, { storedSeqs, path }: Rereading): TimelineState {
  const before = view.manifest.timeline;
  let lastSeq = before.ledger.records;
  const seqs = Int32Array.from(storedSeqs, (seq, position) => (seq > 0 || position === 0 ? seq : ++lastSeq));
  const positions = new Int32Array(lastSeq + 1);
  for (const [position, seq] of seqs.entries()) positions[seq] = position;
  const parents = new Int32Array(lastSeq + 1);
  const marks = new Map<number, DamageMark>();

  const append = (turn: StoredTurn, parentSeq: number): void => {
    const seq = writer.append(toStoredTurn(turn, parentSeq === writer.records ? undefined : parentSeq));
    parents[seq] = parentSeq;
    if (turn.damage) marks.set(seq, turn.damage);
  };
  const appendFromSpool = (position: Position, stored?: StoredTurn): void =>
    append(withOtherFilesOf(stored, spool.get(position)), seqs[spool.parents[position] ?? 0] ?? 0);

  for (const { seq, hash, ...record } of readLedger<StoredTurn | Rewind>(fileOf(view, TIMELINE), before.ledger)) {
    const position = positions[seq];
    if (record.kind === 'rewind') writer.append(record);
    else if (position) appendFromSpool(position, record);
    else append(record, parentOf({ seq, after: record.after }));
  }
  for (const position of positions.subarray(before.ledger.records + 1)) appendFromSpool(position);

  const inserted = findInserted(parents);
  const branches = { ...branchesOf(seqs, path), inserted: inserted.length > 0 ? inserted : undefined };
  return { ...finishTimeline(writer, before, branches), loss: lossOf(marks, branches.live) };
}

/** A stored turn keeps what it took from other files, since those may have changed or gone. */
function withOtherFilesOf(stored: StoredTurn | undefined, turn: StoredTurn): StoredTurn {
  const { subagent, inheritance } = turn;
  return {
    ...turn,
    subagent: subagent && stored?.subagent?.id === subagent.id ? { ...subagent, ...stored.subagent } : subagent,
    inheritance: inheritance && (stored?.inheritance ?? inheritance),
  };
}
