// Today's turns where there is no source: the format says what its reader would now make of each stored one.

import { mergeRanges, rangesInclude } from '../../../lib/ledger/ranges.ts';
import { withFolderInCommand } from '../../../transcript/command-folder.ts';
import type { Position, TranscriptFormat } from '../../../transcript/format.ts';
import { type NumberedTurn, parentOf } from '../../store/timeline.ts';
import { turnsInOrder, type View } from '../../store/view.ts';
import { toStoredTurn } from '../stored-turn.ts';
import type { Rereading } from './rewrite.ts';
import type { TurnSpool } from './turn-spool.ts';

/** The live and the rewound turns, in order. One that follows from a stored turn comes after it, under its `seq`. */
export function* restatedTurns(view: View, format: TranscriptFormat | undefined): Generator<NumberedTurn> {
  const { session, timeline } = view.manifest;
  const restate = format?.createRestater?.(session);
  for (const stored of turnsInOrder(view, mergeRanges(timeline.live, timeline.rewound))) {
    const { seq, after, follows, inheritance, damage } = stored;
    const [first, ...added] = restate?.(stored) ?? [stored];
    if (first === stored) yield stored;
    else
      yield {
        ...toStoredTurn({ ...withFolderInCommand(first, session.cwd), inheritance, damage }, after),
        seq,
        follows,
      };
    for (const turn of added) {
      yield { ...toStoredTurn(withFolderInCommand(turn, session.cwd), undefined), seq, follows: follows ?? seq };
    }
  }
}

export function restateTimeline(view: View, format: TranscriptFormat | undefined, spool: TurnSpool): Rereading {
  const { ledger, live } = view.manifest.timeline;
  const storedSeqs = [0];
  const path: Position[] = [];
  /** For each stored turn, the last of those that it has become. */
  const ends = new Int32Array(ledger.records + 1);
  for (const turn of restatedTurns(view, format)) {
    const isAdded = ends[turn.seq] !== 0;
    const position = spool.add(turn, ends[isAdded ? turn.seq : parentOf(turn)] ?? 0);
    ends[turn.seq] = position;
    storedSeqs.push(isAdded ? 0 : turn.seq);
    if (rangesInclude(live, turn.seq)) path.push(position);
  }
  return { storedSeqs, path };
}
