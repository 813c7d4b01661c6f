import type { ByteSource } from '../../../lib/files/byte-source.ts';
import { mergeRanges, type SeqRange, subtractRanges } from '../../../lib/ledger/ranges.ts';
import { streamTurns, type Transcript } from '../../../transcript/transcript.ts';
import type { Manifest } from '../../store/manifest.ts';
import { turnsInOrder, type View } from '../../store/view.ts';
import { hashOf } from '../checkpoint.ts';
import type { ReadingJob } from '../reading.ts';
import { toStoredTurn } from '../stored-turn.ts';
import { align, UNPAIRED } from './align.ts';
import type { Rereading } from './rewrite.ts';
import { Sketches } from './sketches.ts';
import type { TurnSpool } from './turn-spool.ts';

export type SourceJob = Pick<ReadingJob, 'transcript' | 'enrich' | 'onRead'>;

/** Reads the source with today's reader, and finds each turn among the stored ones. */
export function rereadSource(view: View, { transcript, enrich, onRead }: SourceJob, spool: TurnSpool): Rereading {
  const asStored = partsAsTheyWere(transcript, view.manifest);
  const parts = (asStored ?? transcript.parts).map((part) => reporting(part, onRead));
  const today = new Sketches();
  const { conversation } = streamTurns({ ...transcript, parts }, (read, _, parent) => {
    const turn = toStoredTurn(enrich(read), undefined);
    today.add(turn);
    spool.add(turn, parent);
  });

  const { ledger, live, rewound } = view.manifest.timeline;
  const stored = new Sketches();
  const seqs: number[] = [];
  const sketch = (ranges: readonly SeqRange[]): number => {
    for (const turn of turnsInOrder(view, ranges)) {
      // Redacted again, so that a turn stored under older rules still has the same text.
      stored.add(toStoredTurn(turn, undefined));
      seqs.push(turn.seq);
      onRead(0);
    }
    return stored.count;
  };
  const held = mergeRanges(live, rewound);
  const heldBySource = sketch(held);
  sketch(subtractRanges([[1, ledger.records]], held));

  const partners = align({ stored, heldBySource, today, isSameSource: asStored !== undefined });
  const storedSeqs = new Int32Array(today.count + 1);
  for (const [index, partner] of partners.entries()) {
    if (partner !== UNPAIRED) storedSeqs[index + 1] = seqs[partner] ?? 0;
  }
  return { storedSeqs, path: conversation.path() };
}

/**
 * The bytes that the timeline was made from, if the source has only grown since. An ordinary build then reads the rest.
 */
function partsAsTheyWere({ parts }: Transcript, { sources }: Manifest): ByteSource[] | undefined {
  const unchanged = sources.flatMap(({ bytes, sha256 }, index) => {
    const part = parts[index];
    return part && hashOf(part, bytes).digest('hex') === sha256 ? { ...part, size: bytes } : [];
  });
  return sources.length > 0 && unchanged.length === sources.length ? unchanged : undefined;
}

function reporting(part: ByteSource, onRead: SourceJob['onRead']): ByteSource {
  const read: ByteSource['read'] = (into, offset) => {
    const bytes = part.read(into, offset);
    onRead(bytes);
    return bytes;
  };
  return { ...part, read };
}
