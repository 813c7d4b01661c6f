// A timeline's records can only be checked from its start. That is done once, and notes where each turn lies; a page
// then costs the same at turn 100,000 as at turn 1.

import { setImmediate as nextTick } from 'node:timers/promises';
import { Insertions } from '../../handoff/store/insertions.ts';
import type { TimelineState } from '../../handoff/store/manifest.ts';
import { parentOf } from '../../handoff/store/timeline.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { rangesInclude, type SeqRange } from '../../lib/ledger/ranges.ts';
import { checkedLines, parseRecord } from '../../lib/ledger/reader.ts';
import type { TurnClass } from '../../transcript/turn.ts';

const MAX_INDEXES_KEPT = 4;
const BYTES_BETWEEN_PAUSES = 1 << 20;

export interface IndexedTurn {
  readonly seq: number;
  readonly class: TurnClass;
  readonly offset: number;
  readonly bytes: number;
}

interface Kept {
  readonly stamp: string;
  readonly turns: Promise<IndexedTurn[]>;
}

/** In memory only, for the timelines that were paged last. */
export class TimelineIndexes {
  readonly #kept = new Map<string, Kept>();

  /** `undefined` where the file changed while it was being read. Rejects with `corrupt` at a bad record. */
  async of(
    file: string,
    { ledger: end, inserted = [] }: Pick<TimelineState, 'ledger' | 'inserted'>,
  ): Promise<readonly IndexedTurn[] | undefined> {
    const stamp = stampOf(file, end);
    const known = this.#kept.get(file);
    const kept = known?.stamp === stamp ? known : { stamp, turns: buildIndex(file, end, inserted) };
    this.#kept.delete(file);
    this.#kept.set(file, kept);
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_INDEXES_KEPT)) this.#kept.delete(oldest);

    await Promise.allSettled([kept.turns]);
    return stampOf(file, end) === stamp ? kept.turns : undefined;
  }
}

function stampOf(file: string, end: LedgerEnd): string {
  return `${end.hash} ${stampOfFile(file)}`;
}

/** In the order in which the turns happened. Pauses now and then, so that other requests are answered meanwhile. */
async function buildIndex(file: string, end: LedgerEnd, inserted: readonly SeqRange[]): Promise<IndexedTurn[]> {
  const turns: IndexedTurn[] = [];
  const insertions = new Insertions<IndexedTurn>();
  let offset = 0;
  let nextPause = BYTES_BETWEEN_PAUSES;
  for (const line of checkedLines(file, end)) {
    const record = parseRecord<{ class?: TurnClass; after?: number }>(line);
    const turn = record.class && { seq: record.seq, class: record.class, offset, bytes: line.length };
    if (turn && rangesInclude(inserted, turn.seq)) insertions.add(turn, parentOf(record));
    else if (turn) turns.push(turn);
    offset += line.length + '\n'.length;
    if (offset < nextPause) continue;
    nextPause = offset + BYTES_BETWEEN_PAUSES;
    await nextTick();
  }
  if (inserted.length === 0) return turns;
  return [...insertions.after(0), ...turns.flatMap((turn) => [turn, ...insertions.after(turn.seq)])];
}
