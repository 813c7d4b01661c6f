// A claim's copy of the snapshot lies in the temp folder: it is disposable, and a sandbox lets a reviewer work there.

import fs from 'node:fs';
import path from 'node:path';
import { findRepository } from '../../git/repository.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { asObject, asString, tryParseJson } from '../../lib/json/json.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { Review } from '../model/review.ts';

/** Kept in the copy's git folder, where no file of a repository can come to lie. */
const MARK = 'handoff-review.json';

export interface CheckoutMark {
  readonly id: string;
  readonly worktree: string;
  /** The mark of the process that made the copy. */
  readonly maker?: string;
}

/** Call it while the folder is still empty, so that a copy which a kill cuts short can be told too. */
export function markCheckout(checkout: string, { id, worktree }: Review, maker: string): void {
  fs.mkdirSync(path.join(checkout, '.git'));
  fs.writeFileSync(path.join(checkout, '.git', MARK), JSON.stringify({ id, worktree, maker }));
}

/** The review whose copy the working folder is in, if any. */
export function checkoutAround(surroundings: Surroundings): CheckoutMark | undefined {
  const repository = findRepository(surroundings);
  return repository && readMark(repository.gitDir);
}

/** In a copy, the root and the settings are those of the developer's worktree, not of the config under review. */
export function findReviewHome(surroundings: Surroundings): Home {
  const worktree = checkoutAround(surroundings)?.worktree;
  return { ...findHome({ ...surroundings, cwd: worktree ?? surroundings.cwd }), cwd: surroundings.cwd };
}

/** Removes the copies whose claim has ended. One that the caller's shell stands in waits for a later sweep. */
export function sweepCheckouts(review: Review, cwd: string): void {
  for (const checkout of review.checkouts) {
    const isInUse = checkout === review.claim?.checkout || `${cwd}${path.sep}`.startsWith(`${checkout}${path.sep}`);
    // A copy that cannot be removed now must not undo the verdict that ended its claim.
    unlessFaulty(() => {
      // The path comes from a file, so a folder is removed only if its own mark names this review.
      if (!isInUse && readMark(path.join(checkout, '.git'))?.id === review.id) removeCheckout(checkout);
    });
  }
}

export function removeCheckout(checkout: string): void {
  fs.rmSync(checkout, { recursive: true, force: true, maxRetries: 3 });
}

export function readMark(gitDir: string): CheckoutMark | undefined {
  const text = unlessMissing(() => fs.readFileSync(path.join(gitDir, MARK), 'utf8'));
  const mark = asObject(text && tryParseJson(text));
  const [id, worktree] = [asString(mark.id), asString(mark.worktree)];
  return id && worktree ? { id, worktree, maker: asString(mark.maker) } : undefined;
}
