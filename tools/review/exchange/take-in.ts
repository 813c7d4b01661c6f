import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { scratchPath } from '../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { readRecords } from '../../lib/ledger/sealed-ledger.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { allRepositoryFolders, syncedFolder } from '../store/layout.ts';
import { ledgerIn, readRecorded } from '../store/read.ts';
import { withReviewLock } from '../store/write.ts';
import { type Inspected, inspectReview } from './inspect.ts';
import { extend, keepAsNew, type Ours } from './keep.ts';
import type { ReviewParcel } from './parcel.ts';

export interface ReviewIntakeOptions {
  readonly from: string;
  /** Whether it may be of this project. */
  isExpected(project: string): boolean;
  /** Checks and compares, and stores nothing. */
  readonly dryRun: boolean;
}

export interface ReviewIntake {
  /** As for a handoff: `diverged` is kept beside ours under another id, and its later events fast-forward that copy. */
  readonly outcome: 'new' | 'same' | 'behind' | 'fast-forwarded' | 'diverged';
  readonly id: string;
  readonly sentId: string;
  readonly project: string;
  readonly title: string;
}

/**
 * Takes in a review as another machine has it. All of it is verified first, and it is stored in one step, so a run that
 * was killed can simply be repeated. Where ours is damaged nothing can be compared, and that damage is thrown.
 */
export function takeInReview(home: Home, parcel: ReviewParcel, options: ReviewIntakeOptions): ReviewIntake {
  const workFolder = scratchPath(makeStoreFolder(home, 'staging'), 'arriving-review');
  try {
    const theirs = inspectReview(home, parcel, workFolder);
    const { project, review } = theirs;
    if (!options.isExpected(project)) throw new KitError('corrupt', `${parcel.label} is of another project.`);
    return { ...settle(home, theirs, options), sentId: review.id, project, title: review.title };
  } finally {
    fs.rmSync(workFolder, { recursive: true, force: true });
  }
}

/** Tries the review's own id, and then those of its diverged copies, until one is free or has a history that fits. */
function settle(home: Home, theirs: Inspected, options: ReviewIntakeOptions): Pick<ReviewIntake, 'outcome' | 'id'> {
  const { from, dryRun } = options;
  const sentId = theirs.review.id;
  const rivals: Ours[] = [];
  for (let copy = 0; ; copy++) {
    const id = copy === 0 ? sentId : `R-${sha256(`${sentId} ${copy}`).slice(0, 8)}`;
    const folder = allRepositoryFolders(home)
      .map((parent) => path.join(parent, id))
      .find((candidate) => fs.existsSync(candidate));
    if (folder === undefined) {
      // A history with the same first record has the same terms, so it is kept in the same folder as that one.
      const twins = rivals.filter(({ hashes }) => hashes[0] === theirs.records[0]?.hash);
      const parent = twins[0] ? path.dirname(twins[0].folder) : syncedFolder(home, theirs.repository);
      if (!dryRun) keepAsNew(path.join(parent, id), theirs, from, twins);
      return { outcome: copy === 0 ? 'new' : 'diverged', id };
    }
    const outcome = withReviewLock(home, folder, () => {
      const ours = readOurs(folder);
      rivals.push(ours);
      const relation = relate(ours, theirs);
      if (relation === 'fast-forwarded' && !dryRun) extend(ours, theirs, from);
      return relation;
    });
    if (outcome) return { outcome, id };
  }
}

function readOurs(folder: string): Ours {
  const recorded = readRecorded(folder);
  return { ...recorded, hashes: readRecords(ledgerIn(folder), recorded.end).map(({ hash }) => hash) };
}

/** A record's hash covers all before it. `undefined` where each has events that the other lacks. */
function relate({ end, hashes }: Ours, theirs: Inspected): ReviewIntake['outcome'] | undefined {
  if (end.hash === theirs.end.hash) return 'same';
  if (hashes.includes(theirs.end.hash)) return 'behind';
  return theirs.records.some(({ hash }) => hash === end.hash) ? 'fast-forwarded' : undefined;
}
