import { tryEach } from '../../lib/errors/best-effort.ts';
import type { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { LedgerEnd, LedgerRecord } from '../../lib/ledger/chain.ts';
import { readNewestFirst } from '../../lib/ledger/newest.ts';
import { type JournalRecord, listJobFiles, readingJournal, readJob } from '../jobs/store.ts';
import { type Entry, entriesOf, type HistoryRecord, takeEntries } from './entries.ts';
import { type LogRecord, readingLog, readLog } from './log.ts';

export interface History {
  /** Oldest first. */
  readonly records: readonly HistoryRecord[];
  readonly entries: readonly Entry[];
  /** How many records were read, and so verified. */
  readonly verified: number;
  /** Why the log or a job is left out. */
  readonly faults: readonly KitError[];
}

/** The log and every job's journal, verified. */
export function readHistory(home: Home): History {
  const journals = listJobFiles(home).map((files) => () => {
    const { session, records } = readJob(files);
    return records.map((record) => ({ ...record, session }));
  });
  const { results: ledgers, faults } = tryEach<HistoryRecord[]>([() => readLog(home), ...journals]);
  const records = byTime(ledgers.flat(), ({ time }) => time);
  const entries = byTime(ledgers.flatMap(entriesOf), ({ time }) => time);
  return { records, entries, verified: records.length, faults };
}

/** The newest `count` records, and as many entries, by when they ended. Only the end of each ledger is read. */
export function readNewest(home: Home, count: number): History {
  const endOf = (file: string, end: LedgerEnd): LedgerRecord<LogRecord | JournalRecord>[] =>
    takeEntries(readNewestFirst<LogRecord | JournalRecord>(file, end), count);
  const log = (): HistoryRecord[] => readingLog(home, ({ recordsFile }, end) => endOf(recordsFile, end));
  const journals = listJobFiles(home).map(
    (files) => () =>
      readingJournal(files, ({ recordsFile }, { session, ledger }) =>
        endOf(recordsFile, ledger).map((record) => ({ ...record, session })),
      ),
  );
  const { results: ledgers, faults } = tryEach<HistoryRecord[]>([log, ...journals]);
  const records = byTime(ledgers.flat(), ({ time }) => time);
  const newestOf = (ledger: readonly HistoryRecord[]): Entry[] =>
    entriesOf(ledger)
      .sort((one, other) => (one.outcome ?? one).seq - (other.outcome ?? other).seq)
      .slice(-count);
  const newest = byTime(ledgers.flatMap(newestOf), (entry) => (entry.outcome ?? entry).time).slice(-count);
  return {
    records: records.slice(-count),
    entries: byTime(newest, ({ time }) => time),
    verified: records.length,
    faults,
  };
}

/** All times are written in one form, in which the order of the text is that of the time. */
function byTime<Item>(items: Item[], timeOf: (item: Item) => string): Item[] {
  return items.sort((one, other) => Number(timeOf(one) > timeOf(other)) - Number(timeOf(one) < timeOf(other)));
}
