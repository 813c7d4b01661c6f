import path from 'node:path';
import { type Lock, withLock } from '../../lib/files/lock.ts';
import { type Home, makeStateFolder } from '../../lib/handoff-root.ts';
import { EMPTY_LEDGER, type LedgerEnd, type LedgerRecord } from '../../lib/ledger/chain.ts';
import { finishReplacement, readBesideReplacement } from '../../lib/ledger/mend.ts';
import { checkTailIsUnfinishedAppend, verifyLedger } from '../../lib/ledger/reader.ts';
import { commitRecords, readHead, readRecords, type SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import { corrupt, writeSealed } from '../../lib/seal/seal.ts';
import { statsOf } from '../policy/paths.ts';
import { namingCure } from '../upkeep/cure.ts';
import type { Note } from '../upkeep/notes.ts';
import { LOG_FOLDER, logLedger } from './folder.ts';
import type { AuthorizationRecord, DecisionRecord, OutcomeRecord, Provenance } from './records.ts';

export type LogRecord = (DecisionRecord | OutcomeRecord | AuthorizationRecord | Note) & Provenance;

/** Returns the record's `seq`, once it is on disk. The cost does not grow with the log. */
export function appendToLog(home: Home, record: LogRecord, lockWaitMs?: number): number {
  const append = (ledger: SealedLedger): number => {
    const end = committedEnd(ledger);
    // The head is written before the first record, so records without a head always mean that it was removed.
    if (!end) writeSealed(ledger.headFile, ledger, { ledger: EMPTY_LEDGER });
    return commitRecords(ledger, end, [record]).records;
  };
  return changingLog(home, append, lockWaitMs);
}

/** Runs work as the log's only writer. */
export function changingLog<T>(home: Home, work: (ledger: SealedLedger, lock: Lock) => T, lockWaitMs?: number): T {
  const ledger = logLedger(home);
  const change = (lock: Lock): T => {
    finishReplacement(ledger);
    return work(ledger, lock);
  };
  return namingCure(() => withLock(path.join(makeStateFolder(home, LOG_FOLDER), 'lock'), change, lockWaitMs));
}

/** Runs work that reads the log. It takes no lock, so it may be run more than once. */
export function readingLog<T>(home: Home, read: (ledger: SealedLedger, end: LedgerEnd) => T): T {
  return namingCure(() =>
    readBesideReplacement(logLedger(home), (ledger) => read(ledger, committedEnd(ledger) ?? EMPTY_LEDGER)),
  );
}

/** Throws `corrupt` unless every record is as it was written. */
export function readLog(home: Home): LedgerRecord<LogRecord>[] {
  return readingLog(home, readRecords<LogRecord>);
}

/** The same check, with no record kept in memory. */
export function verifyLog(home: Home): void {
  readingLog(home, ({ recordsFile }, end) => {
    verifyLedger(recordsFile, end);
    checkTailIsUnfinishedAppend(recordsFile, end);
  });
}

export function committedEnd(ledger: SealedLedger): LedgerEnd | undefined {
  const hasRecords = statsOf(ledger.recordsFile) !== undefined;
  const end = readHead(ledger)?.ledger;
  if (!end && hasRecords) throw corrupt(ledger.headFile, 'it is missing');
  return end;
}
