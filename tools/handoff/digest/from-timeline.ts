import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import type { TimelineState } from '../store/manifest.ts';
import { rangesInclude } from '../store/ranges.ts';
import { readTurns } from '../store/timeline.ts';
import { addTurn, type Digest, emptyDigest } from './digest.ts';
import type { WorkContext } from './work-context.ts';

/** Folds the stored conversation anew, as is needed after a rewind. */
export function digestTimeline(
  file: string,
  { ledger, live, rewound }: Pick<TimelineState, 'live' | 'rewound'> & { readonly ledger: LedgerEnd },
  context: WorkContext,
): Digest {
  const digest = emptyDigest();
  const rewoundWork = emptyDigest();
  for (const turn of readTurns(file, ledger)) {
    if (rangesInclude(live, turn.seq)) addTurn(digest, turn, context);
    else if (turn.class === 'TOOL' && rangesInclude(rewound, turn.seq)) addTurn(rewoundWork, turn, context);
  }
  digest.rewoundEdits = rewoundWork.work.edits;
  return digest;
}
