import type { Home } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER, type LedgerEnd } from '../../lib/ledger/chain.ts';
import { replaceRecords } from '../../lib/ledger/mend.ts';
import { checkTailIsUnfinishedAppend, readLedger } from '../../lib/ledger/reader.ts';
import type { SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import { changingLog, committedEnd, type LogRecord, readingLog } from '../log/log.ts';
import { now } from '../log/records.ts';
import type { PruneNote } from './notes.ts';

export interface OldRecords {
  readonly records: number;
  readonly bytes: number;
  /** The `seq` of the last of them. */
  readonly through: number;
}

/** The records that the log begins with and that are older than `cutoff`. Throws `corrupt` for a damaged log. */
export function findOldRecords(home: Home, cutoff: Date): OldRecords {
  return readingLog(home, (ledger, end) => oldRecordsIn(ledger, end, cutoff));
}

/** Removes them. Those that remain keep their numbers, since a run that is under way knows its decision by number. */
export function pruneLog(home: Home, cutoff: Date): OldRecords {
  const old = findOldRecords(home, cutoff);
  if (old.records === 0) return old;
  changingLog(home, (ledger, lock) => {
    const end = committedEnd(ledger) ?? EMPTY_LEDGER;
    const note: PruneNote = { type: 'prune', time: now(), through: old.through, older_than: cutoff.toISOString() };
    function* remaining(): Generator<object> {
      for (const record of readLedger<LogRecord>(ledger.recordsFile, end)) {
        lock.keepAlive();
        if (record.seq > old.through) yield record;
      }
      yield { seq: end.records + 1, ...note };
    }
    replaceRecords(ledger, remaining());
  });
  return old;
}

function oldRecordsIn({ recordsFile }: SealedLedger, end: LedgerEnd, cutoff: Date): OldRecords {
  checkTailIsUnfinishedAppend(recordsFile, end);
  const old: { readonly seq: number; readonly bytes: number; readonly isPruneNote: boolean }[] = [];
  let firstKept = Number.POSITIVE_INFINITY;
  for (const record of readLedger<LogRecord>(recordsFile, end)) {
    const { seq, type } = record;
    if (seq < firstKept && Date.parse(record.time) < cutoff.getTime()) {
      old.push({ seq, bytes: Buffer.byteLength(JSON.stringify(record)) + 1, isPruneNote: type === 'prune' });
    } else {
      // An outcome that stays keeps its decision.
      firstKept = Math.min(firstKept, record.type === 'outcome' ? record.decision : seq);
    }
  }
  const removed = old.filter(({ seq }) => seq < firstKept);
  // If only the notes of earlier prunings would go, the note of this one would take the same room.
  if (removed.every(({ isPruneNote }) => isPruneNote)) return { records: 0, bytes: 0, through: 0 };
  const bytes = removed.reduce((sum, record) => sum + record.bytes, 0);
  return { records: removed.length, bytes, through: removed.at(-1)?.seq ?? 0 };
}
