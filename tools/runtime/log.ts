import path from 'node:path';
import { withLock } from '../lib/files/lock.ts';
import { type Home, makeStateFolder } from '../lib/handoff-root.ts';
import { EMPTY_LEDGER, type LedgerEnd, type LedgerRecord } from '../lib/ledger/chain.ts';
import { commitRecords, readHead, readRecords, type SealedLedger } from '../lib/ledger/sealed-ledger.ts';
import { corrupt, writeSealed } from '../lib/seal/seal.ts';
import { LOG_FOLDER, logLedger } from './log-folder.ts';
import { statsOf } from './policy/paths.ts';
import type { AuthorizationRecord, DecisionRecord, OutcomeRecord } from './records.ts';

export type LogRecord = DecisionRecord | OutcomeRecord | AuthorizationRecord;

/** Returns the record's `seq`, once it is on disk. The cost does not grow with the log. */
export function appendToLog(home: Home, record: LogRecord, lockWaitMs?: number): number {
  const ledger = logLedger(home);
  const append = (): number => {
    const end = committedEnd(ledger);
    // With a head from the start, records without one can only mean that it was removed.
    if (!end) writeSealed(ledger.headFile, ledger, { ledger: EMPTY_LEDGER });
    return commitRecords(ledger, end, [record]).records;
  };
  return withLock(path.join(makeStateFolder(home, LOG_FOLDER), 'lock'), append, lockWaitMs);
}

/** Throws `corrupt` unless every record is as it was written. */
export function readLog(home: Home): LedgerRecord<LogRecord>[] {
  const ledger = logLedger(home);
  const end = committedEnd(ledger);
  return end ? readRecords<LogRecord>(ledger, end) : [];
}

function committedEnd(ledger: SealedLedger): LedgerEnd | undefined {
  const hasRecords = statsOf(ledger.recordsFile) !== undefined;
  const end = readHead(ledger)?.ledger;
  if (!end && hasRecords) throw corrupt(ledger.headFile, 'it is missing');
  return end;
}
