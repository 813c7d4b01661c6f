import { mergeRanges, rangesInclude, type SeqRange } from '../../lib/ledger/ranges.ts';
import { readInOrder } from '../store/conversation-order.ts';
import type { TimelineState } from '../store/manifest.ts';
import type { NumberedTurn } from '../store/timeline.ts';
import { addTurn, type Digest, emptyDigest } from './digest.ts';
import type { WorkContext } from './work-context.ts';

/** Folds the stored conversation anew, as is needed after a rewind. */
export function digestTimeline(
  file: string,
  timeline: Omit<TimelineState, 'abandonedTurns'>,
  context: WorkContext,
): Digest {
  const { live, rewound } = timeline;
  return digestTurns(readInOrder(file, timeline, mergeRanges(live, rewound)), live, context);
}

/** `turns` are the live and the rewound ones, in the order in which they happened. */
export function digestTurns(turns: Iterable<NumberedTurn>, live: readonly SeqRange[], context: WorkContext): Digest {
  const digest = emptyDigest();
  const rewoundWork = emptyDigest();
  for (const turn of turns) {
    if (rangesInclude(live, turn.seq)) addTurn(digest, turn, context);
    else if (turn.class === 'TOOL') addTurn(rewoundWork, turn, context);
  }
  digest.rewoundEdits = rewoundWork.work.edits;
  return digest;
}
