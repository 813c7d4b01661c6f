// Mending a ledger with a head, under its lock: `finishReplacement`, and if it is still damaged `salvageSealedLedger`,
// `keepAside` and `replaceRecords`. A kill at any point leaves it damaged or mended, and the same steps go on from there.

import fs from 'node:fs';
import path from 'node:path';
import { unlessFaulty } from '../errors/best-effort.ts';
import { renameIntoPlace, syncFolder } from '../files/atomic-write.ts';
import { stampOfFile } from '../files/stamp.ts';
import { unlessCorrupt, writeSealed } from '../seal/seal.ts';
import { EMPTY_LEDGER, type LedgerEnd } from './chain.ts';
import { verifyLedger } from './reader.ts';
import { type Salvage, salvageLedger } from './salvage.ts';
import { readHead, type SealedLedger } from './sealed-ledger.ts';
import { LedgerWriter } from './writer.ts';

const READ_ATTEMPTS = 4;

/** Only reads. A head of a newer version is no damage, and is still refused. */
export function salvageSealedLedger<Content>(ledger: SealedLedger): Salvage<Content> {
  return salvageLedger(ledger.recordsFile, unlessCorrupt(() => readHead(ledger))?.ledger);
}

/** Makes `records` the whole ledger. One that has a `seq` keeps it. They may be read from the old one meanwhile. */
export function replaceRecords(ledger: SealedLedger, records: Iterable<object>, summary: object = {}): LedgerEnd {
  try {
    const end = stage(stagedFile(ledger), records);
    writeSealed(ledger.headFile, ledger, { ...summary, ledger: end });
    moveIntoPlace(ledger);
    return end;
  } catch (error) {
    unlessFaulty(() => finishReplacement(ledger));
    throw error;
  }
}

/** Completes a `replaceRecords` that was cut off after it had sealed the new head, and undoes any other. */
export function finishReplacement(ledger: SealedLedger): void {
  if (!fs.existsSync(stagedFile(ledger))) return;
  if (isStagedFileSealed(ledger)) moveIntoPlace(ledger);
  else fs.rmSync(stagedFile(ledger));
}

/** For a reader without the lock, who must not take a `replaceRecords`, under way or cut off, for damage. */
export function readBesideReplacement<T>(ledger: SealedLedger, read: (ledger: SealedLedger) => T): T {
  for (let attempt = 1; ; attempt++) {
    const before = stateOfFiles(ledger);
    try {
      const isStaged = fs.existsSync(stagedFile(ledger)) && isStagedFileSealed(ledger);
      return read(isStaged ? { ...ledger, recordsFile: stagedFile(ledger) } : ledger);
    } catch (error) {
      if (attempt === READ_ATTEMPTS || stateOfFiles(ledger) === before) throw error;
    }
  }
}

function stage(file: string, records: Iterable<{ readonly seq?: number; readonly hash?: string }>): LedgerEnd {
  const writer = new LedgerWriter(file, EMPTY_LEDGER);
  try {
    for (const { seq = 0, hash: _, ...content } of records) {
      writer.skipTo(seq);
      writer.append(content);
    }
    return writer.sync();
  } finally {
    writer.close();
  }
}

function isStagedFileSealed(ledger: SealedLedger): boolean {
  const staged = stagedFile(ledger);
  const isSealed = unlessCorrupt(() => {
    const end = readHead(ledger)?.ledger;
    if (end?.bytes !== fs.statSync(staged).size) return false;
    verifyLedger(staged, end);
    return true;
  });
  return isSealed ?? false;
}

/** Changes with each of the two renames of a replacement. */
function stateOfFiles({ headFile, recordsFile }: SealedLedger): string {
  return [headFile, recordsFile].map(stampOfFile).join();
}

function moveIntoPlace(ledger: SealedLedger): void {
  renameIntoPlace(stagedFile(ledger), ledger.recordsFile);
  syncFolder(path.dirname(ledger.recordsFile));
}

function stagedFile({ recordsFile }: SealedLedger): string {
  return `${recordsFile}.next`;
}
