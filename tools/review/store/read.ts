import path from 'node:path';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { type LedgerHead, readHead, readRecords, type SealedLedger } from '../../lib/ledger/sealed-ledger.ts';
import { corrupt, withCure } from '../../lib/seal/seal.ts';
import type { ReviewEvent } from '../model/events.ts';
import { foldEvents } from '../model/fold.ts';
import { type Claim, type Link, linkOf, type Review, type Status } from '../model/review.ts';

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

/** Throws `corrupt` if any byte of the ledger or its head has changed. */
export function readReview(folder: string): StoredReview {
  return namingCure(path.basename(folder), () => {
    const ledger = ledgerIn(folder);
    const end = requireHead(folder).ledger;
    const review = foldEvents(readRecords<ReviewEvent>(ledger, end));
    if (!review) throw corrupt(ledger.recordsFile, 'its first record does not start a review', 1);
    return { folder, review, end };
  });
}

export function readSummary(folder: string): ReviewSummary {
  return namingCure(path.basename(folder), () => requireHead(folder).review);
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
