import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, PRIVATE_FILE, renameIntoPlace, syncFolder } from '../../lib/files/atomic-write.ts';
import { withLock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { commitRecords } from '../../lib/ledger/sealed-ledger.ts';
import { redactStrings } from '../../lib/redaction/redact.ts';
import type { Act, EventBody } from '../model/events.ts';
import { applyEvent, begin } from '../model/fold.ts';
import { isActive, type Review } from '../model/review.ts';
import { sweepCheckouts } from './checkouts.ts';
import { endedMark, LOCK, writingUnder } from './layout.ts';
import { ledgerIn, readReview, type StoredReview, summarise } from './read.ts';

/**
 * The fields that are not redacted: paths, hashes and fixed words, which a user's own pattern could otherwise break.
 */
const HANDLES = [
  ...['worktree', 'gitFolder', 'checkout', 'branch', 'movedTo', 'base', 'tree', 'from', 'signature', 'pack'],
  ...['file', 'files', 'changedFiles', 'skippedFiles', 'filteredFiles'],
  ...['finding', 'reopened', 'parent', 'handoff', 'harness', 'process', 'expiresAt', 'severity', 'scope', 'to', 'by'],
];

/** Someone at work on one review. */
export interface Acting {
  readonly home: Home;
  readonly folder: string;
  readonly actor: string;
}

export type Rule = (review: Review, act: Act) => EventBody[];

export function actNow(actor: string): Act {
  return { actor, at: new Date().toISOString() };
}

/** The rule sees the latest state under the lock, so of two who act at once, the second sees what the first did. */
export function commit({ home, folder, actor }: Acting, rule: Rule): StoredReview {
  const append = (): StoredReview => {
    const before = readReview(folder);
    const act = actNow(actor);
    const events = rule(before.review, act).map((body) => toEvent(body, act));
    if (events.length === 0) return before;
    const review = events.reduce(applyEvent, before.review);
    return store(folder, review, (head) => commitRecords(ledgerIn(folder), before.end, events, head));
  };
  const stored = withReviewLock(home, folder, append);
  sweepCheckouts(stored.review, home.cwd);
  return stored;
}

export function withReviewLock<T>(home: Home, folder: string, work: () => T): T {
  return writingUnder(home, () => withLock(path.join(folder, LOCK), work));
}

/** `write` puts the events that lead to `review` under this head. The caller holds the lock. */
export function store(folder: string, review: Review, write: (head: object) => LedgerEnd): StoredReview {
  // In this order, a crash can only leave an ended review unmarked, which costs a read and hides nothing.
  if (isActive(review)) fs.rmSync(endedMark(folder), { force: true });
  const end = write({ review: summarise(review) });
  if (!isActive(review)) markEnded(folder);
  return { folder, review, end };
}

/** Writes the first event into a folder under preparation, then gives that folder the review's name. */
export function publish(staging: string, body: Extract<EventBody, { type: 'started' }>, actor: string): StoredReview {
  const event = toEvent(body, actNow(actor));
  const review = begin(event);
  const end = commitRecords(ledgerIn(staging), undefined, [event], { review: summarise(review) });
  const folder = path.join(path.dirname(staging), review.id);
  renameIntoPlace(staging, folder);
  syncFolder(path.dirname(folder));
  return { folder, review, end };
}

/** The actor is kept as given: it is compared with later ones, to the letter. */
function toEvent<Body extends EventBody>(body: Body, act: Act): Body & Act {
  return { ...redactStrings(body, HANDLES), ...act };
}

function markEnded(folder: string): void {
  const mark = endedMark(folder);
  makePrivateFolder(path.dirname(mark));
  fs.writeFileSync(mark, '', { mode: PRIVATE_FILE });
}
