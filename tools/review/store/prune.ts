import fs from 'node:fs';
import path from 'node:path';
import { writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { withLock } from '../../lib/files/lock.ts';
import { isActive } from '../model/review.ts';
import { LOCK, packFolder, prunedMark } from './layout.ts';
import { readReview, readSummary } from './read.ts';

/** Whether the review has snapshots, has ended, and has not changed since `cutoff`. Throws `corrupt` for a damaged one. */
export function hasOldSnapshots(folder: string, cutoff: Date): boolean {
  if (!fs.existsSync(packFolder(folder)) || readSummary(folder).link !== 'closed') return false;
  const { review } = readReview(folder);
  return !isActive(review) && Date.parse(review.updatedAt) < cutoff.getTime();
}

/** False if the review was taken up again meanwhile. Its ledger is not written to. */
export function pruneSnapshots(folder: string, cutoff: Date): boolean {
  return withLock(path.join(folder, LOCK), () => {
    if (!hasOldSnapshots(folder, cutoff)) return false;
    // The mark comes first, so that no kill leaves snapshots missing without it.
    writeFileAtomic(prunedMark(folder), '');
    fs.rmSync(packFolder(folder), { recursive: true, force: true });
    return true;
  });
}
