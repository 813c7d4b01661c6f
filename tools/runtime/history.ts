import type { Home } from '../lib/handoff-root.ts';
import type { LedgerRecord } from '../lib/ledger/chain.ts';
import { type JournalRecord, listJobFiles, readJob } from './jobs/store.ts';
import { type LogRecord, readLog } from './log.ts';

/** `seq` counts within the log, or within the journal of the job that `session` names. */
export type HistoryRecord = LedgerRecord<LogRecord | JournalRecord> & { readonly session?: string };

/** The log and every job's journal, verified, oldest first. */
export function readHistory(home: Home): HistoryRecord[] {
  const journals = listJobFiles(home).flatMap((files) => {
    const { session, records } = readJob(files);
    return records.map((record) => ({ ...record, session }));
  });
  const records: HistoryRecord[] = [...readLog(home), ...journals];
  return records.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}
