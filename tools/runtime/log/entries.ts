// An entry is what the log shows on one row: a decision with its outcome, an authorization or a note.
import type { LedgerRecord } from '../../lib/ledger/chain.ts';
import type { JournalRecord } from '../jobs/store.ts';
import type { LogRecord } from './log.ts';

/** `seq` counts within the log, or within the journal of the job that `session` names. */
export type HistoryRecord = LedgerRecord<LogRecord | JournalRecord> & { readonly session?: string };

type Outcome = Extract<HistoryRecord, { type: 'outcome' }>;
type Shown = Exclude<HistoryRecord, { type: 'process' | 'skip' | 'lost' }>;

/** An outcome stands alone where its decision was lost or pruned. */
export type Entry = Shown & { readonly outcome?: Outcome };

/** From the records of one ledger, in their order. */
export function entriesOf(records: readonly HistoryRecord[]): Entry[] {
  const entries = new Map<number, Entry>();
  for (const record of records) {
    const decision = record.type === 'outcome' ? entries.get(record.decision) : undefined;
    if (record.type === 'outcome' && decision?.type === 'decision') {
      entries.set(decision.seq, { ...decision, outcome: record });
    } else if (isShown(record)) {
      entries.set(record.seq, record);
    }
  }
  return [...entries.values()];
}

/** Takes records, newest first, until the newest `count` entries are whole. Returns them oldest first. */
export function takeEntries<Taken extends HistoryRecord>(newestFirst: Iterable<Taken>, count: number): Taken[] {
  const taken: Taken[] = [];
  const firstSeqs = new Set<number>();
  let oldestNeeded = Number.POSITIVE_INFINITY;
  for (const record of newestFirst) {
    taken.push(record);
    if (firstSeqs.size < count && isShown(record)) {
      const first = firstSeqOf(record);
      firstSeqs.add(first);
      oldestNeeded = Math.min(oldestNeeded, first);
    }
    if (firstSeqs.size === count && record.seq <= oldestNeeded) break;
  }
  return taken.reverse();
}

function firstSeqOf(record: Shown): number {
  return record.type === 'outcome' ? record.decision : record.seq;
}

function isShown(record: HistoryRecord): record is Shown {
  return record.type !== 'process' && record.type !== 'skip' && record.type !== 'lost';
}
