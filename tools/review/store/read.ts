import fs from 'node:fs';
import path from 'node:path';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { type LedgerHead, readHead, readRecords, type SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import { corrupt, unlessCorrupt, withCure } from '../../lib/seal/seal.ts';
import type { ReviewEvent } from '../model/events.ts';
import { foldEvents } from '../model/fold.ts';
import { type Claim, type Link, linkOf, type Review, type Status } from '../model/review.ts';
import { hasArrived, type ReviewArrival, readReviewArrival, withoutLocalHandles } from './arrival.ts';
import { isSyncedFolder } from './layout.ts';
import { asItIsHere } from './stand-in.ts';

/** What the sealed head repeats of a review, so that a list need not read the ledgers. */
export interface ReviewSummary {
  readonly id: string;
  readonly title: string;
  readonly status: Status;
  readonly link: Link;
  readonly round: number;
  readonly developer: string;
  readonly worktree: string;
  readonly parent?: string;
  readonly claim?: Claim;
  readonly createdAt: string;
  readonly updatedAt: string;
}

/** A review as it was when read, and the folder that holds it. */
export interface StoredReview {
  readonly folder: string;
  readonly review: Review;
  readonly end: LedgerEnd;
}

export interface RecordedReview extends StoredReview {
  readonly arrival: ReviewArrival | undefined;
}

/** Throws `corrupt` if any byte of the ledger or its head has changed. */
export function readReview(folder: string): StoredReview {
  const { review, end, arrival } = readRecorded(folder);
  return { folder, review: asItIsHere(folder, review, arrival), end };
}

/** With the id, folders and settings that its ledger gives, which may be another machine's. */
export function readRecorded(folder: string): RecordedReview {
  return namingCure(path.basename(folder), () => {
    const ledger = ledgerIn(folder);
    const end = requireHead(folder).ledger;
    const arrival = readReviewArrival(folder);
    const records = readRecords<ReviewEvent>(ledger, end);
    const review = foldEvents(
      records.map((event) => (hasArrived(arrival, event.hash) ? withoutLocalHandles(event) : event)),
    );
    if (!review) throw corrupt(ledger.recordsFile, 'its first record does not start a review', 1);
    return { folder, review, end, arrival };
  });
}

/** From the head alone, unless the review is active and its worktree must be looked for. */
export function readSummary(folder: string): ReviewSummary {
  const summary = { ...readReviewHead(folder).review, id: path.basename(folder) };
  if (summary.link === 'closed') return summary;
  if (!isSyncedFolder(path.dirname(folder)) && fs.existsSync(summary.worktree)) return summary;
  return unlessCorrupt(() => summarise(readReview(folder).review)) ?? summary;
}

export function readReviewHead(folder: string): LedgerHead<{ review: ReviewSummary }> {
  return namingCure(path.basename(folder), () => requireHead(folder));
}

/** Damage that the read meets is thrown with the command that mends this review. */
export function namingCure<T>(id: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw withCure(error, () => repairCommand(id));
  }
}

export function repairCommand(id: string): string {
  return `handoff review repair ${id}`;
}

export function summarise(review: Review): ReviewSummary {
  const { id, title, status, developer, worktree, parent, claim, createdAt, updatedAt } = review;
  return {
    id,
    title,
    status,
    link: linkOf(review),
    round: review.current.round,
    developer,
    worktree,
    parent,
    claim,
    createdAt,
    updatedAt,
  };
}

export function ledgerIn(folder: string): SealedLedger {
  return {
    format: 'handoff-kit.review',
    version: 1,
    recordsFile: path.join(folder, 'events.jsonl'),
    headFile: path.join(folder, 'head.json'),
  };
}

/** A review's folder gets its name only once it is whole, so a missing head is damage and never a crash. */
function requireHead(folder: string): LedgerHead<{ review: ReviewSummary }> {
  const ledger = ledgerIn(folder);
  const head = readHead<{ review: ReviewSummary }>(ledger);
  if (!head) throw corrupt(ledger.headFile, 'it is missing');
  return head;
}
