import fs from 'node:fs';
import path from 'node:path';
import { headCommit } from '../../git/head.ts';
import { commitsHeld, firstCommitBefore } from '../../git/identity.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { commitOfSyncedFolder, isSyncedFolder } from '../store/layout.ts';
import { ledgerIn, readReview, type StoredReview } from '../store/read.ts';
import { isPruned, packFilesOf, repositoryOf } from '../store/snapshots.ts';
import { withReviewLock } from '../store/write.ts';
import { checkSnapshots, roundsWithSnapshot } from '../verify.ts';
import { LABEL, LABEL_FORMAT, type Label, MAX_REVIEW_FILE_BYTES } from './parcel.ts';
import { refuseSecrets } from './secrets.ts';

/** The files of one verified state, by their paths from the review's folder. Throws where it must not, or cannot, go. */
export function travellingFilesOf(home: Home, folder: string, project: string): Map<string, Buffer> {
  return withReviewLock(home, folder, () => {
    const stored = readReview(folder);
    checkSnapshots(stored);
    refuseSecrets(home, stored);
    const label: Label = { project, repository: firstCommitOf(home, stored), isPruned: isPruned(folder) };
    const { recordsFile, headFile } = ledgerIn(folder);
    const packs = roundsWithSnapshot(stored).flatMap(packFilesOf);
    return new Map([
      [LABEL, Buffer.from(`${JSON.stringify({ ...LABEL_FORMAT, ...label }, undefined, 2)}\n`)],
      [path.basename(headFile), readWithinLimit(headFile)],
      [path.basename(recordsFile), readWithinLimit(recordsFile).subarray(0, stored.end.bytes)],
      ...packs.map((name) => [name, readWithinLimit(path.join(folder, name))] as const),
    ]);
  });
}

/** The base is no commit where the review began before the first, and may since have been collected. */
function firstCommitOf(home: Home, stored: StoredReview): string {
  const parent = path.dirname(stored.folder);
  if (isSyncedFolder(parent)) return commitOfSyncedFolder(parent);
  const repository = repositoryOf(home, stored);
  const base = stored.review.base.id;
  const own = { ...repository, extraObjects: undefined };
  const commit = commitsHeld(own, [base]).has(base) ? base : headCommit(own);
  if (commit) return firstCommitBefore(own, commit);
  throw new KitError('wrong_state', 'Its repository has no commit yet, so no other clone could tell it for its own.');
}

function readWithinLimit(file: string): Buffer {
  const { size } = fs.statSync(file);
  if (size <= MAX_REVIEW_FILE_BYTES) return fs.readFileSync(file);
  const limit = withCommas(MAX_REVIEW_FILE_BYTES);
  throw new KitError('invalid_input', `${file} has ${withCommas(size)} bytes; the limit is ${limit}.`);
}
