import { type ByteSource, openFile, readRange } from '../../lib/files/byte-source.ts';
import { rangesInclude, rangesOverlap, type SeqRange } from '../../lib/ledger/ranges.ts';
import { checkedLines, parseRecord } from '../../lib/ledger/reader.ts';
import { Insertions } from './insertions.ts';
import type { TimelineState } from './manifest.ts';
import { type NumberedTurn, parentOf, type Rewind, readTurns, type StoredTurn } from './timeline.ts';

type Shape = Pick<TimelineState, 'ledger' | 'inserted'>;

interface Location {
  readonly seq: number;
  readonly start: number;
  readonly end: number;
}

/** The turns in these ranges, in the order in which they happened. An inserted one is given `follows`. */
export function* readInOrder(file: string, shape: Shape, ranges: readonly SeqRange[]): Generator<NumberedTurn> {
  if (!rangesOverlap(shape.inserted ?? [], ranges)) return yield* readTurns(file, shape.ledger, ranges);
  const source = openFile(file);
  try {
    yield* interleaved(source, shape, ranges);
  } finally {
    source.close();
  }
}

function* interleaved(source: ByteSource, shape: Shape, ranges: readonly SeqRange[]): Generator<NumberedTurn> {
  const insertions = locateInserted(source.name, shape);
  function* insertedAfter(follows: number): Generator<NumberedTurn> {
    for (const { seq, start, end } of insertions.after(follows)) {
      if (rangesInclude(ranges, seq)) yield { ...parseRecord<StoredTurn>(readRange(source, start, end)), follows };
    }
  }
  yield* insertedAfter(0);
  let seq = 0;
  for (const line of checkedLines(source.name, shape.ledger)) {
    if (rangesInclude(shape.inserted ?? [], ++seq)) continue;
    const record = rangesInclude(ranges, seq) ? parseRecord<StoredTurn | Rewind>(line) : undefined;
    if (record && record.kind !== 'rewind') yield record;
    yield* insertedAfter(seq);
  }
}

/** Keeps only where each one lies, since there may be as many as there are other turns. */
function locateInserted(file: string, { ledger, inserted = [] }: Shape): Insertions<Location> {
  const insertions = new Insertions<Location>();
  let seq = 0;
  let start = 0;
  for (const line of checkedLines(file, ledger)) {
    const end = start + line.length;
    if (rangesInclude(inserted, ++seq)) insertions.add({ seq, start, end }, parentOf(parseRecord<StoredTurn>(line)));
    start = end + '\n'.length;
  }
  return insertions;
}
