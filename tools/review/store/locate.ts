import path from 'node:path';
import { findRepository } from '../../git/repository.ts';
import { faultOf } from '../../lib/errors/best-effort.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { damageMetBy, isCorrupt } from '../../lib/seal/seal.ts';
import { foldersOfClone } from './belonging.ts';
import { checkoutAround } from './checkouts.ts';
import { allRepositoryFolders, isSyncedFolder, possiblyActiveIdsIn, reviewIdsIn } from './layout.ts';
import { type ReviewSummary, readReview, readSummary } from './read.ts';

const MAX_IDS_NAMED = 10;

export interface Listed {
  readonly folder: string;
  readonly summary: ReviewSummary;
}

export interface Listing {
  /** Newest first. */
  readonly reviews: readonly Listed[];
  /** Why each of the others could not be read. */
  readonly unreadable: readonly Unreadable[];
}

export interface Unreadable {
  readonly folder: string;
  readonly fault: KitError;
}

/** The folder of the review with this id or unique prefix. Without one: the active review here, else the latest. */
export function locateReview(home: Home, id: string | undefined, warn?: (message: string) => void): string {
  const named = id ?? checkoutAround(home)?.id;
  if (named !== undefined) return locateById(home, named);
  const here = foldersHere(home);
  if (!here) {
    throw new KitError('not_found', `${home.cwd} is not inside a git repository, so the review's ID is needed.`);
  }
  const top = findRepository(home)?.top;
  const active = listActive(here);
  const [meant, ...others] = activeMeant(active, top, warn);
  if (meant && others.length > 0) throw ambiguous('This repository has several active reviews', [meant, ...others]);
  if (meant) return meant;
  const { reviews, unreadable } = listAll(here);
  const latest = reviews.find((listed) => wasBegunIn(top, listed)) ?? reviews[0] ?? unreadable[0];
  if (!latest) throw new KitError('not_found', 'This repository has no review. "handoff review start" begins one.');
  return latest.folder;
}

/** Whether the review is of this worktree's own work. One from another machine is not, though it is given a worktree here. */
export function wasBegunIn(top: string | undefined, { folder, summary }: Listed): boolean {
  return summary.worktree === top && !isSyncedFolder(path.dirname(folder));
}

/** This worktree's before another's, and a sound one before a damaged one. One whose head is lost may be this worktree's. */
function activeMeant(active: Listing, top: string | undefined, warn?: (message: string) => void): string[] {
  const own = active.reviews.filter((listed) => wasBegunIn(top, listed));
  const reviews = own.length > 0 || active.unreadable.length > 0 ? own : active.reviews;
  const all = [...reviews, ...active.unreadable].map(({ folder }) => folder);
  if (all.length <= 1) return all;
  const sound = passOverDamaged({ ...active, reviews }, warn);
  return sound.length > 0 ? sound.map(({ folder }) => folder) : all;
}

/** The reviews whose ledgers read. Damage is a warning, and any other fault, such as a newer version, is thrown. */
export function passOverDamaged({ reviews, unreadable }: Listing, warn?: (message: string) => void): Listed[] {
  for (const { fault } of unreadable) {
    if (!isCorrupt(fault)) throw fault;
    warn?.(fault.message);
  }
  return reviews.filter(({ folder }) => {
    const damage = damageMetBy(() => readReview(folder));
    if (damage) warn?.(damage.message);
    return !damage;
  });
}

/** The folders to list: this repository's, or those of all when asked or when outside any. */
export function foldersInScope(home: Home, everywhere: boolean): string[] {
  // Called even for `everywhere`, because it also notes this clone as the stand-in for clones that have gone.
  const here = foldersHere(home);
  return here && !everywhere ? here : allRepositoryFolders(home);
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
  const unreadable: Unreadable[] = [];
  for (const folder of reviewFolders) {
    const fault = faultOf(() => reviews.push({ folder, summary: readSummary(folder) }));
    if (fault) unreadable.push({ folder, fault });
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

function foldersHere(home: Home): string[] | undefined {
  const repository = findRepository({ ...home, cwd: checkoutAround(home)?.worktree ?? home.cwd });
  return repository && foldersOfClone(home, repository);
}

function ambiguous(cause: string, folders: readonly string[]): KitError {
  const candidates = folders.map((folder) => path.basename(folder));
  const named = candidates.slice(0, MAX_IDS_NAMED).join(', ') + (candidates.length > MAX_IDS_NAMED ? ', …' : '');
  return new KitError('ambiguous', `${cause}, so give the ID of one: ${named}.`, { candidates });
}
