// Puts a checked review from another machine into the store.
import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, renameIntoPlace, syncFolder, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { writeSealed } from '../../lib/seal/seal.ts';
import { hasArrived, type ReviewArrival, writeReviewArrival } from '../store/arrival.ts';
import { packFolder, prunedMark } from '../store/layout.ts';
import { ledgerIn, type RecordedReview, summarise } from '../store/read.ts';
import { isPruned, packFilesOf } from '../store/snapshots.ts';
import { store } from '../store/write.ts';
import { roundsWithSnapshot } from '../verify.ts';
import type { Inspected } from './inspect.ts';

export interface Ours extends RecordedReview {
  /** Of its records, in order. */
  readonly hashes: readonly string[];
}

/** The folder is complete before it moves in. `twins` are the other histories of the same review. */
export function keepAsNew(folder: string, theirs: Inspected, from: string, twins: readonly Ours[]): void {
  const { review, end } = theirs;
  writeReviewArrival(theirs.folder, arrivalOf(theirs, from, twins));
  if (theirs.isPruned) writeFileAtomic(prunedMark(theirs.folder), '');
  // The summary in their head was not checked, so the head is written anew from the ledger.
  writeHead(theirs.folder, { review: summarise(review), ledger: end });
  makePrivateFolder(path.dirname(folder));
  store(folder, review, () => {
    renameIntoPlace(theirs.folder, folder);
    syncFolder(path.dirname(folder));
    return end;
  });
}

/** The caller holds the lock. Until the head is replaced, their events are a tail that no reader looks at. */
export function extend(ours: Ours, theirs: Inspected, from: string): void {
  const { folder } = ours;
  const { review, end } = theirs;
  const held = roundsWithSnapshot(ours).flatMap(packFilesOf);
  const lacking = theirs.packFiles.filter((name) => !held.includes(name));
  if (lacking.length > 0) makePrivateFolder(packFolder(folder));
  for (const name of lacking) renameIntoPlace(path.join(theirs.folder, name), path.join(folder, name));
  if (lacking.length > 0) syncFolder(packFolder(folder));
  if (!theirs.isPruned && isPruned(folder)) fs.rmSync(prunedMark(folder));
  // They have added a round, and have since deleted its snapshot.
  if (theirs.isPruned && review.current.round > ours.review.current.round) writeFileAtomic(prunedMark(folder), '');
  writeReviewArrival(folder, arrivalOf(theirs, from, [ours]));
  store(folder, review, (head) => {
    renameIntoPlace(ledgerIn(theirs.folder).recordsFile, ledgerIn(folder).recordsFile);
    syncFolder(folder);
    writeHead(folder, { ...head, ledger: end });
    return end;
  });
}

function arrivalOf({ records, project }: Inspected, from: string, ours: readonly Ours[]): ReviewArrival {
  const writtenHere = new Set(
    ours.flatMap(({ hashes, arrival }) => hashes.filter((hash) => !hasArrived(arrival, hash))),
  );
  const first = ours[0]?.arrival ?? { from, project };
  const events = records.map(({ hash }) => hash).filter((hash) => !writtenHere.has(hash));
  return { from: first.from, project: first.project, events };
}

function writeHead(folder: string, head: object): void {
  const ledger = ledgerIn(folder);
  writeSealed(ledger.headFile, ledger, head);
}
