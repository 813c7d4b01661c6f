// Carrying messages: one carrier for each review, a bounded rate, and a record that outlives the carrier.

import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { tryLock } from '../../lib/files/lock.ts';
import { identifyProcess, type ProcessIdentity } from '../../lib/process/identity.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle } from '../../lib/text/budget.ts';
import type { Peer } from '../model/events.ts';
import { requireRound, requireStatus } from '../model/guards.ts';
import type { Delivery, Review } from '../model/review.ts';
import { writingUnder } from '../store/layout.ts';
import { readReviewHead, type StoredReview } from '../store/read.ts';
import { type Acting, commit } from '../store/write.ts';
import type { askPeer, Reply } from './ask-peer.ts';

const MINUTE_MS = 60_000;
const WATCH_EVERY_MS = 250;
const MAX_RECORDED_REPLY_CHARS = 20_000;

export interface CarryOptions {
  readonly signal?: AbortSignal;
  /** Told each step, in a sentence for a person. */
  onProgress?(message: string): void;
  /** For a host whose peers are its own live sessions. By default each is started as a process. */
  readonly ask?: typeof askPeer;
}

/** Runs `work` as the review's only carrier. Its signal also fires when the review is closed. */
export async function asCarrier<T>(
  { home, folder }: Omit<Acting, 'actor'>,
  options: CarryOptions,
  work: (options: CarryOptions) => Promise<T>,
): Promise<T> {
  const lock = writingUnder(home, () => tryLock(path.join(folder, 'carrier.lock')));
  if (!lock) throw new KitError('wrong_state', `Another process is already running review ${path.basename(folder)}.`);
  const controller = new AbortController();
  if (options.signal?.aborted) controller.abort();
  const watch = setInterval(() => {
    if (options.signal?.aborted || hasEnded(folder)) controller.abort();
  }, WATCH_EVERY_MS);
  try {
    return await work({ ...options, signal: controller.signal });
  } finally {
    clearInterval(watch);
    lock.release();
  }
}

/** How long the next delivery must wait. It is worked out from the ledger, so a restart does not reset it. */
export function deliveryDelayMs({ deliveries, settings }: Review, now: number = Date.now()): number {
  const oldestThatCounts = deliveries.at(-settings.maxDeliveriesPerMinute);
  return oldestThatCounts ? Math.max(0, Math.min(MINUTE_MS, Date.parse(oldestThatCounts.at) + MINUTE_MS - now)) : 0;
}

export async function waitForTurn(review: Review, { signal, onProgress }: CarryOptions): Promise<void> {
  const delay = deliveryDelayMs(review);
  if (delay === 0) return;
  onProgress?.(
    `Waiting ${Math.ceil(delay / 1000)} s: maxDeliveriesPerMinute is ${review.settings.maxDeliveriesPerMinute}.`,
  );
  const until = Date.now() + delay;
  await waitWhile(() => Date.now() < until, signal);
}

export async function waitWhile(condition: () => boolean, signal: AbortSignal | undefined): Promise<void> {
  while (!signal?.aborted && condition()) await sleep(WATCH_EVERY_MS);
}

/** This round's latest delivery to that peer. */
export function lastDelivery({ deliveries, current }: Review, to: Peer): Delivery | undefined {
  return deliveries.findLast((delivery) => delivery.to === to && delivery.round === current.round);
}

/** Call it before the peer gets the message, so that no crash can hide a delivery. `pid` is the peer's process. */
export function recordDelivery(acting: Acting, to: Peer, round: number, pid?: number): StoredReview {
  const process: ProcessIdentity | undefined = pid === undefined ? undefined : identifyProcess(pid);
  return commit(acting, (review) => {
    requireStatus(review, 'run', to === 'reviewer' ? 'awaiting_qa' : 'needs_revision');
    requireRound(review, round);
    const sendsFeedback = to === 'implementer' && !review.feedbackSent;
    return [{ type: 'delivered', to, process }, ...(sendsFeedback ? [{ type: 'feedback_sent' } as const] : [])];
  });
}

export function recordReply(acting: Acting, by: Peer, round: number, { ok, text, session }: Reply): StoredReview {
  const kept = cutMiddle(redact(text), MAX_RECORDED_REPLY_CHARS, 'characters').text;
  return commit(acting, () => [{ type: 'answered', by, round, ok, text: kept, session }]);
}

/** A head that cannot be read ends the work too. The next full read says why. */
function hasEnded(folder: string): boolean {
  return unlessFaulty(() => readReviewHead(folder).review.link === 'closed') ?? true;
}
