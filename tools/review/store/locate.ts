import path from 'node:path';
import { findRepository } from '../../git/repository.ts';
import { asKitError, KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { checkoutAround } from './checkouts.ts';
import { allRepositoryFolders, possiblyActiveIdsIn, repositoryFolder, reviewIdsIn } from './layout.ts';
import { type ReviewSummary, readSummary } from './read.ts';

const MAX_IDS_NAMED = 10;

export interface Listed {
  readonly folder: string;
  readonly summary: ReviewSummary;
}

export interface Listing {
  /** Newest first. */
  readonly reviews: readonly Listed[];
  /** Why each of the others could not be read. */
  readonly unreadable: readonly KitError[];
}

/** The folder of the review with this id or unique prefix. Without one: the active review here, else the latest. */
export function locateReview(home: Home, id: string | undefined): string {
  const named = id ?? checkoutAround(home)?.id;
  if (named !== undefined) return locateById(home, named);
  const here = folderHere(home);
  if (!here) {
    throw new KitError('not_found', `${home.cwd} is not inside a git repository, so the review's ID is needed.`);
  }
  const active = listActive([here]);
  const { reviews, unreadable } = active.reviews.length > 0 ? active : listAll([here]);
  const top = findRepository(home)?.top;
  const inThisWorktree = reviews.filter(({ summary }) => summary.worktree === top);
  const candidates = inThisWorktree.length > 0 ? inThisWorktree : reviews;
  if (unreadable[0]) throw unreadable[0];
  if (!candidates[0]) {
    throw new KitError('not_found', 'This repository has no review. "handoff review start" begins one.');
  }
  if (candidates.length === 1 || active.reviews.length === 0) return candidates[0].folder;
  throw ambiguous(
    'This repository has several active reviews',
    candidates.map(({ folder }) => folder),
  );
}

/** The folders to list: this repository's, or those of all when asked or when outside any. */
export function foldersInScope(home: Home, everywhere: boolean): string[] {
  const here = everywhere ? undefined : folderHere(home);
  return here ? [here] : allRepositoryFolders(home);
}

export function reviewFoldersIn(folders: readonly string[], idsIn = reviewIdsIn): string[] {
  return folders.flatMap((parent) => idsIn(parent).map((id) => path.join(parent, id)));
}

export function listAll(folders: readonly string[]): Listing {
  return list(reviewFoldersIn(folders));
}

export function listActive(folders: readonly string[]): Listing {
  const { reviews, unreadable } = list(reviewFoldersIn(folders, possiblyActiveIdsIn));
  return { reviews: reviews.filter(({ summary }) => summary.link !== 'closed'), unreadable };
}

function list(reviewFolders: readonly string[]): Listing {
  const reviews: Listed[] = [];
  const unreadable: KitError[] = [];
  for (const folder of reviewFolders) {
    try {
      reviews.push({ folder, summary: readSummary(folder) });
    } catch (error) {
      const foreseen = asKitError(error);
      if (!foreseen) throw error;
      unreadable.push(foreseen);
    }
  }
  return {
    reviews: reviews.sort((a, b) => Date.parse(b.summary.createdAt) - Date.parse(a.summary.createdAt)),
    unreadable,
  };
}

function locateById(home: Home, id: string): string {
  const prefix = `R-${id.replace(/^R-/i, '').toLowerCase()}`;
  const matchesIn = (folder: string): string[] =>
    reviewIdsIn(folder)
      .filter((name) => name.startsWith(prefix))
      .map((name) => path.join(folder, name));
  const nearby = prefix === 'R-' ? undefined : foldersInScope(home, false).flatMap(matchesIn);
  const [first, ...others] = nearby?.length === 0 ? allRepositoryFolders(home).flatMap(matchesIn) : (nearby ?? []);
  if (!first) throw new KitError('not_found', `There is no review "${id}". "handoff review list --all" shows them.`);
  if (others.length > 0) throw ambiguous(`"${id}" fits several reviews`, [first, ...others]);
  return first;
}

function folderHere(home: Home): string | undefined {
  const repository = findRepository({ ...home, cwd: checkoutAround(home)?.worktree ?? home.cwd });
  return repository && repositoryFolder(home, repository);
}

function ambiguous(cause: string, folders: readonly string[]): KitError {
  const candidates = folders.map((folder) => path.basename(folder));
  const named = candidates.slice(0, MAX_IDS_NAMED).join(', ') + (candidates.length > MAX_IDS_NAMED ? ', …' : '');
  return new KitError('ambiguous', `${cause}, so give the ID of one: ${named}.`, { candidates });
}
