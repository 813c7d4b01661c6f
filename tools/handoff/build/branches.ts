import { countInRanges, type SeqRange, subtractRanges, toRanges } from '../../lib/ledger/ranges.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import type { Position } from '../../transcript/format.ts';
import type { TimelineState } from '../store/manifest.ts';
import type { Rewind } from '../store/timeline.ts';

export type Branches = Pick<TimelineState, 'live' | 'rewound' | 'inserted'>;

/** `seqs` holds the `seq` of each position, and `path` the positions of the present conversation. */
export function branchesOf(seqs: ArrayLike<number>, path: readonly Position[]): Omit<Branches, 'inserted'> {
  const live = toRanges(Int32Array.from(path, (position) => seqs[position] ?? 0).sort());
  return { live, rewound: subtractRanges(toRanges(Int32Array.from(seqs).sort().subarray(1)), live) };
}

/** Appends the record that retires and restores turns, if any must be, and puts the timeline on disk. */
export function finishTimeline(writer: LedgerWriter, before: TimelineState, branches: Branches): TimelineState {
  const added: SeqRange[] = writer.records > before.ledger.records ? [[before.ledger.records + 1, writer.records]] : [];
  const presumedLive = [...before.live, ...added];
  const rewind: Rewind = {
    kind: 'rewind',
    retire: subtractRanges(presumedLive, branches.live),
    restore: subtractRanges(branches.live, presumedLive),
  };
  if (rewind.retire.length + rewind.restore.length > 0) writer.append(rewind);
  const abandonedTurns = before.abandonedTurns + countInRanges(rewind.retire) - countInRanges(rewind.restore);
  return { ledger: writer.sync(), ...branches, abandonedTurns, loss: before.loss };
}
