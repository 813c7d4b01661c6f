import {
  countInRanges,
  mergeRanges,
  rangesInclude,
  type SeqRange,
  subtractRanges,
  toRanges,
} from '../../lib/ledger/ranges.ts';
import { type Salvage, salvageLedger } from '../../lib/ledger/salvage.ts';
import type { LedgerWriter } from '../../lib/ledger/writer.ts';
import { finishTimeline } from '../build/branches.ts';
import { findInserted } from '../store/insertions.ts';
import { type DamageMark, lossOf } from '../store/loss.ts';
import type { TimelineState } from '../store/manifest.ts';
import { parentOf, type Rewind, type StoredTurn } from '../store/timeline.ts';
import type { Remains } from './remains.ts';

type TimelineRecord = StoredTurn | Rewind;

const NOTICE = { class: 'OTHER', kind: 'notice' } as const;
const MISSING_TURN: StoredTurn = { ...NOTICE, damage: 'missing', text: '[This turn was lost to damage.]' };
const UNKNOWN_END: StoredTurn = { ...NOTICE, damage: 'end', text: '[Later turns may have been lost to damage.]' };
const EMPTY_REWIND: Rewind = { kind: 'rewind', retire: [], restore: [] };

/**
 * Writes all that is left of the timeline, with a stand-in for each lost record, so that every turn keeps its `seq`.
 * Where the source is read next, that tells how the conversation ends.
 */
export function salvageTimeline(remains: Remains, writer: LedgerWriter, isSourceRead: boolean): TimelineState {
  const sealed = remains.manifest?.timeline;
  const salvage = salvageLedger<TimelineRecord>(remains.timelineFile, sealed?.ledger);
  const copy = new Copy(writer);
  const lostRewinds = sealed ? findLostRewinds(salvage, sealed) : [];
  const standInUpTo = (last: number): void => {
    for (let seq = writer.records + 1; seq <= last; seq++) {
      copy.append(rangesInclude(lostRewinds, seq) ? EMPTY_REWIND : MISSING_TURN);
    }
  };
  for (const { seq, ...record } of salvage.read()) {
    standInUpTo(seq - 1);
    const isUnproven = record.kind !== 'rewind' && rangesInclude(salvage.unproven, seq);
    copy.append(isUnproven ? { damage: 'unproven', ...record } : record);
  }
  standInUpTo(salvage.records);
  const isEndUnknown = salvage.isEndUnknown && !remains.isTimelineWhole && !isSourceRead;
  if (isEndUnknown && copy.marks.get(writer.records) !== 'end') copy.append(UNKNOWN_END);

  const replayed = copy.replayed();
  const { live, rewound, inserted } = sealed ?? replayed;
  // One new rewind record stands for any that were lost, so that the timeline alone gives the conversation again.
  const state = finishTimeline(writer, replayed, { live, rewound, inserted });
  return { ...state, loss: lossOf(copy.marks, live) };
}

/**
 * The lost records that were rewinds. If all the abandoned turns that the manifest counts are found, any other lost
 * record outside the conversation was one.
 */
function findLostRewinds(salvage: Salvage<TimelineRecord>, sealed: TimelineState): SeqRange[] {
  const held = mergeRanges(sealed.live, sealed.rewound);
  const doubtful = subtractRanges(salvage.missing, held);
  if (doubtful.length === 0) return [];
  let abandoned = countInRanges(sealed.rewound);
  for (const { seq, kind } of salvage.read()) if (kind !== 'rewind' && !rangesInclude(held, seq)) abandoned++;
  return abandoned === sealed.abandonedTurns ? doubtful : [];
}

/** Appends records, and works out from them alone what a manifest would say. */
class Copy {
  readonly marks = new Map<number, DamageMark>();
  readonly #writer: LedgerWriter;
  readonly #parents = [0];
  readonly #turns: number[] = [];
  #retired: SeqRange[] = [];

  constructor(writer: LedgerWriter) {
    this.#writer = writer;
  }

  append(record: TimelineRecord): void {
    const seq = this.#writer.append(record);
    this.#parents.push(record.kind === 'rewind' ? 0 : parentOf({ seq, after: record.after }));
    if (record.kind === 'rewind') {
      this.#retired = subtractRanges(mergeRanges(this.#retired, record.retire), record.restore);
      return;
    }
    this.#turns.push(seq);
    if (record.damage) this.marks.set(seq, record.damage);
  }

  /** Nothing tells a rewound turn from one that left the source, so all abandoned ones count as rewound. */
  replayed(): TimelineState {
    const turns = toRanges(this.#turns);
    const live = subtractRanges(turns, this.#retired);
    const rewound = subtractRanges(turns, live);
    const inserted = findInserted(Int32Array.from(this.#parents));
    return {
      ledger: this.#writer.flush(),
      live,
      rewound,
      inserted: inserted.length > 0 ? inserted : undefined,
      abandonedTurns: countInRanges(rewound),
    };
  }
}
