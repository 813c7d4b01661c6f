import path from 'node:path';
import { checkOutCopy } from '../../git/checkout.ts';
import { isTreeWhole } from '../../git/objects.ts';
import { shortId } from '../../git/short-id.ts';
import { makeScratchFolder, scratchFolders } from '../../harnesses/launch/scratch-folder.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { ownerOfMark, ownMark, processState } from '../../lib/process/identity.ts';
import { requireReviewersTurn, requireRound } from '../model/guards.ts';
import { isAuthor, liveClaim } from '../model/review.ts';
import { decideClaim, decideRelease } from '../model/reviewer-rules.ts';
import { markCheckout, readMark, removeCheckout } from '../store/checkouts.ts';
import { foldersInScope, listActive, passOverDamaged } from '../store/locate.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { snapshotsOf } from '../store/snapshots.ts';
import { type Acting, actNow, commit } from '../store/write.ts';
import { checkSnapshots } from '../verify.ts';
import { type Assignment, assignmentOf } from './assignment.ts';

export const DEFAULT_CLAIM_MINUTES = 60;

export interface ClaimOptions {
  readonly minutes?: number;
  /** Off, a symlink becomes a plain file, so that an unattended reviewer cannot reach out of the copy through it. */
  readonly symlinks?: boolean;
}

export interface Claimed extends StoredReview {
  readonly checkout: string;
  readonly assignment: Assignment;
}

/** The review that has waited longest, among those that this actor may take. */
export function nextReview(
  home: Home,
  actor: string,
  everywhere: boolean,
  warn: (message: string) => void,
): StoredReview {
  const { at } = actNow(actor);
  const { reviews, unreadable } = listActive(foldersInScope(home, everywhere));
  for (const { fault } of unreadable) warn(fault.message);
  const waiting = reviews.filter(
    ({ summary }) =>
      summary.status === 'awaiting_qa' &&
      summary.developer !== actor &&
      (liveClaim(summary, at)?.reviewer ?? actor) === actor,
  );
  for (const { folder } of passOverDamaged({ reviews: waiting, unreadable: [] }, warn).reverse()) {
    const stored = readReview(folder);
    if (!isAuthor(stored.review, actor)) return stored;
  }
  throw new KitError('not_found', `No review is awaiting QA that ${actor} may take.`);
}

/** Claiming again renews the claim, with a fresh copy. */
export function claimReview(
  acting: Acting,
  { minutes = DEFAULT_CLAIM_MINUTES, symlinks = true }: ClaimOptions = {},
): Claimed {
  const { home, folder, actor } = acting;
  const stored = readReview(folder);
  const { review } = stored;
  requireReviewersTurn(review, 'claim', actNow(actor));
  checkSnapshots(stored);
  requireBase(home, stored);
  const assignment = assignmentOf(home, stored);
  sweepUnclaimed(acting);
  const checkout = makeScratchFolder(home);
  try {
    markCheckout(checkout, review, ownMark());
    checkOutCopy(snapshotsOf(home, stored), { base: review.base.id, head: review.current.tree }, checkout, {
      symlinks,
    });
    const claimed = commit(acting, (latest, act) => {
      requireRound(latest, review.current.round);
      return decideClaim(latest, checkout, minutes, act);
    });
    return { ...claimed, checkout, assignment };
  } catch (error) {
    removeCheckout(checkout);
    throw error;
  }
}

/** A snapshot holds only what changed. The rest comes from the base, which a reviewer's clone may lack. */
function requireBase(home: Home, stored: StoredReview): void {
  const { id, base, current, worktree, developer } = stored.review;
  const snapshots = snapshotsOf(home, stored);
  if (!current.isFromElsewhere || isTreeWhole(snapshots, current.tree)) return;
  const cause = `Review ${id} builds on commit ${shortId(base.id)}, whose files ${worktree} does not have.`;
  const cure = `Run "git fetch" there. If that does not bring it, ${developer} has yet to push it.`;
  throw new KitError('wrong_state', `${cause} ${cure}`, { id, reason: 'missing_base', base: base.id });
}

export function releaseClaim(acting: Acting, force: boolean): StoredReview {
  return commit(acting, (review, act) => decideRelease(review, force, act));
}

/** Removes the copies of claims that were killed before they reached the ledger. */
function sweepUnclaimed({ home, folder }: Acting): void {
  for (const checkout of scratchFolders(home)) {
    // Another user's folder cannot be read.
    unlessFaulty(() => {
      const mark = readMark(path.join(checkout, '.git'));
      const maker = mark?.id === path.basename(folder) && ownerOfMark(mark.maker ?? '');
      // The ledger is read last: while the process that made a copy lives, it may still record its claim there.
      if (maker && processState(maker) === 'gone' && !readReview(folder).review.checkouts.includes(checkout)) {
        removeCheckout(checkout);
      }
    });
  }
}
