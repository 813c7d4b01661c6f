// A snapshot is a git tree. The objects that the user's repository lacks, or could drop, lie in one pack for each round.
import fs from 'node:fs';
import path from 'node:path';
import { packRange } from '../../git/pack.ts';
import { findRepository, type Repository } from '../../git/repository.ts';
import { hasChanged, workingSignature } from '../../git/signature.ts';
import { type WorkingTree, withWorkingTree } from '../../git/working-tree.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder, writeFileAtomic } from '../../lib/files/atomic-write.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { Submission, Terms } from '../model/events.ts';
import type { Review } from '../model/review.ts';
import { packFolder, prunedMark, writingUnder } from './layout.ts';

export type Snapshot = Pick<Submission, 'tree' | 'signature' | 'skippedFiles' | 'filteredFiles' | 'pack'>;

/** A review's folder and where its repository is. */
export interface SnapshotPlace {
  readonly folder: string;
  /** It has no `current` round while the first is being prepared. */
  readonly review: Pick<Terms, 'worktree' | 'gitFolder' | 'arrivedFrom'> & Partial<Pick<Review, 'current'>>;
}

/** The handle through which all of the review's snapshots can be read. */
export function snapshotsOf(surroundings: Surroundings, place: SnapshotPlace): Repository {
  requireSnapshots(place.folder);
  return repositoryOf(surroundings, place);
}

export function isPruned(reviewFolder: string): boolean {
  return fs.existsSync(prunedMark(reviewFolder));
}

export function requireSnapshots(reviewFolder: string): void {
  if (!isPruned(reviewFolder)) return;
  const cause = `The snapshots of review ${path.basename(reviewFolder)} were deleted by "handoff prune".`;
  throw new KitError('wrong_state', `${cause} Its record still reads, but another round needs "start --new".`);
}

/** The same, for what needs no snapshot. */
export function repositoryOf(surroundings: Surroundings, place: SnapshotPlace): Repository {
  const { gitFolder, worktree, arrivedFrom } = place.review;
  if (!fs.existsSync(gitFolder)) {
    const cause = arrivedFrom
      ? `This review came from ${arrivedFrom}, and no clone of its repository is known here.`
      : `The repository of this review is no longer at ${worktree}.`;
    throw new KitError('io', `${cause} Run this in a clone of that repository.`);
  }
  const withoutWorktree = { top: gitFolder, gitDir: gitFolder, commonDir: gitFolder, surroundings };
  return { ...(worktreeOf(surroundings, place) ?? withoutWorktree), extraObjects: path.join(place.folder, 'objects') };
}

/** `undefined` once the developer's worktree has gone. */
export function worktreeOf(surroundings: Surroundings, { review }: SnapshotPlace): Repository | undefined {
  const repository = findRepository({ ...surroundings, cwd: review.worktree });
  return repository?.top === review.worktree ? repository : undefined;
}

/**
 * Runs `use` with the developer's present files as a git tree that can be compared with the snapshots. Nothing is kept.
 */
export function withPresentTree<T>(surroundings: Surroundings, place: SnapshotPlace, use: (now: WorkingTree) => T): T {
  if (!worktreeOf(surroundings, place)) {
    throw new KitError('io', `The developer's worktree ${place.review.worktree} is gone.`);
  }
  return withWorkingTree(repositoryOf(surroundings, place), use, place.review.current?.filteredFiles ?? []);
}

/** Keeps the developer's files as they are now, and with them the side that they are compared with. `check` may refuse. */
export function takeSnapshot(home: Home, place: SnapshotPlace, from: string, check: (tree: string) => void): Snapshot {
  const worktree = worktreeOf(home, place);
  const before = worktree && workingSignature(worktree);
  return withPresentTree(home, place, (now) => {
    check(now.tree);
    // The signature is kept only if no file was edited while the snapshot was taken.
    const signature = before && hasChanged(before, workingSignature(worktree)) === false ? before : undefined;
    const pack = writingUnder(home, () => keepObjects(place, now, from));
    const filteredFiles = now.filtered.length > 0 ? now.filtered : undefined;
    return { tree: now.tree, signature, skippedFiles: now.skipped, filteredFiles, pack };
  });
}

function keepObjects({ folder }: SnapshotPlace, now: WorkingTree, from: string): Submission['pack'] {
  const { name, pack, index } = packRange(now.repository, { base: from, head: now.tree }, now.standIns);
  makePrivateFolder(packFolder(folder));
  const file = `objects/pack/${name}.pack`;
  // Git sees a pack through its index, so that comes last.
  writeFileAtomic(path.join(folder, file), pack);
  writeFileAtomic(indexFileOf(path.join(folder, file)), index);
  return { file, sha256: sha256(pack), indexSha256: sha256(index) };
}

/** The pack and its index, from the review's folder. */
export function packFilesOf({ pack }: Submission): string[] {
  return [pack.file, indexFileOf(pack.file)];
}

export function indexFileOf(packFile: string): string {
  return packFile.replace(/\.pack$/, '.idx');
}
