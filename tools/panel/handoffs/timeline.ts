import { withHandoffCure } from '../../handoff/store/cure.ts';
import { locateHandoff } from '../../handoff/store/locate.ts';
import { TIMELINE } from '../../handoff/store/manifest.ts';
import type { StoredTurn } from '../../handoff/store/timeline.ts';
import { fileOf, withView } from '../../handoff/store/view.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { rangesInclude } from '../../lib/ledger/ranges.ts';
import { parseRecord } from '../../lib/ledger/reader.ts';
import type { Panel } from '../panel.ts';
import {
  type PagedTurn,
  pageOf,
  type TimelinePage,
  type TimelineQuery,
  type TurnQuery,
  type Turns,
  wholeTurnOf,
} from './paging.ts';
import type { IndexedTurn } from './timeline-index.ts';

const TRIES_AGAINST_A_WRITER = 5;

export function readTimelinePage(panel: Panel, query: TimelineQuery): Promise<TimelinePage> {
  return withTimeline(panel, query.id, (turns) => pageOf(turns, query));
}

export function readWholeTurn(panel: Panel, query: TurnQuery): Promise<{ turn: PagedTurn }> {
  return withTimeline(panel, query.id, (turns) => wholeTurnOf(turns, query));
}

async function withTimeline<T>(panel: Panel, reference: string, use: (turns: Turns<IndexedTurn>) => T): Promise<T> {
  const { folder } = locateHandoff(panel.home(), reference);
  for (let attempt = 0; attempt < TRIES_AGAINST_A_WRITER; attempt++) {
    const { file, live, ...shape } = withView(folder, (view) => ({
      ...view.manifest.timeline,
      file: fileOf(view, TIMELINE),
    }));
    const listed = await panel.timelines.of(file, shape).catch((error: unknown) => {
      throw withHandoffCure(error, folder);
    });
    if (!listed) continue;
    return withFile(file, (source) =>
      use({
        listed,
        read: ({ offset, bytes }) => parseRecord<StoredTurn>(readRange(source, offset, offset + bytes)),
        isAbandoned: ({ seq }) => !rangesInclude(live, seq),
      }),
    );
  }
  throw new KitError('wrong_state', 'This handoff is being built. Try again in a moment.');
}
