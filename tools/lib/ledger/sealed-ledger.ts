import { readSealed, type Sealed, type StoredFormat, writeSealed } from '../seal/seal.ts';
import { EMPTY_LEDGER, type LedgerEnd, type LedgerRecord } from './chain.ts';
import { checkTailIsUnfinishedAppend, readLedger } from './reader.ts';
import { LedgerWriter } from './writer.ts';

/** A ledger and its head, for when those two files are all there is to commit. */
export interface SealedLedger extends StoredFormat {
  readonly recordsFile: string;
  readonly headFile: string;
}

/** `Summary` is whatever its owner wants to know without reading the records. */
export type LedgerHead<Summary> = Sealed<Summary & { readonly ledger: LedgerEnd }>;

/** `undefined` where nothing was ever committed. */
export function readHead<Summary>(ledger: SealedLedger): LedgerHead<Summary> | undefined {
  return readSealed(ledger.headFile, ledger);
}

/** All records that the head commits. Throws `corrupt` if any was changed, dropped, added or moved. */
export function readRecords<Content>(ledger: SealedLedger, end: LedgerEnd): LedgerRecord<Content>[] {
  const records = [...readLedger<Content>(ledger.recordsFile, end)];
  checkTailIsUnfinishedAppend(ledger.recordsFile, end);
  return records;
}

/** Appends, then commits by replacing the head. The cost does not grow with the ledger. The caller holds the lock. */
export function commitRecords(
  ledger: SealedLedger,
  after: LedgerEnd | undefined,
  records: readonly object[],
  summary: object = {},
): LedgerEnd {
  checkTailIsUnfinishedAppend(ledger.recordsFile, after ?? EMPTY_LEDGER);
  const writer = new LedgerWriter(ledger.recordsFile, after ?? EMPTY_LEDGER);
  try {
    for (const record of records) writer.append(record);
    const end = writer.sync();
    writeSealed(ledger.headFile, ledger, { ...summary, ledger: end });
    return end;
  } finally {
    writer.close();
  }
}
