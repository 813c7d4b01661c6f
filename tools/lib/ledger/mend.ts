// Mending a ledger with a head, under its lock: `finishReplacement`, and if it is still damaged `salvageSealedLedger`,
// `keepAside` and `replaceRecords`. A kill at any point leaves it damaged or mended, and the same steps go on from there.
import fs from 'node:fs';
import path from 'node:path';
import { renameIntoPlace, syncFolder } from '../files/atomic-write.ts';
import { unlessCorrupt, writeSealed } from '../seal/seal.ts';
import { EMPTY_LEDGER, type LedgerEnd } from './chain.ts';
import { verifyLedger } from './reader.ts';
import { type Salvage, salvageLedger } from './salvage.ts';
import { readHead, type SealedLedger } from './sealed-ledger.ts';
import { LedgerWriter } from './writer.ts';

/** Only reads. A head of a newer version is no damage, and is still refused. */
export function salvageSealedLedger<Content>(ledger: SealedLedger): Salvage<Content> {
  return salvageLedger(ledger.recordsFile, unlessCorrupt(() => readHead(ledger))?.ledger);
}

/** Makes `records`, which have no `seq`, the whole ledger. They may be read from the old one meanwhile. */
export function replaceRecords(ledger: SealedLedger, records: Iterable<object>, summary: object = {}): LedgerEnd {
  const writer = new LedgerWriter(stagedFile(ledger), EMPTY_LEDGER);
  let end: LedgerEnd;
  try {
    for (const record of records) writer.append(record);
    end = writer.sync();
  } finally {
    writer.close();
  }
  writeSealed(ledger.headFile, ledger, { ...summary, ledger: end });
  moveIntoPlace(ledger);
  return end;
}

/** Completes a `replaceRecords` that was cut off after it had sealed the new head, and undoes any other. */
export function finishReplacement(ledger: SealedLedger): void {
  const staged = stagedFile(ledger);
  if (!fs.existsSync(staged)) return;
  const isSealed = unlessCorrupt(() => {
    const end = readHead(ledger)?.ledger;
    if (end) verifyLedger(staged, end);
    return end?.bytes === fs.statSync(staged).size;
  });
  if (isSealed) moveIntoPlace(ledger);
  else fs.rmSync(staged);
}

function moveIntoPlace(ledger: SealedLedger): void {
  renameIntoPlace(stagedFile(ledger), ledger.recordsFile);
  syncFolder(path.dirname(ledger.recordsFile));
}

function stagedFile({ recordsFile }: SealedLedger): string {
  return `${recordsFile}.next`;
}
