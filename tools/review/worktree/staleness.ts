import { listChanges } from '../../git/changes.ts';
import { roleOf } from '../../git/file-role.ts';
import { hasChanged, workingSignature } from '../../git/signature.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { StoredReview } from '../store/read.ts';
import { withPresentTree, worktreeOf } from '../store/snapshots.ts';

/**
 * Whether the developer's files differ from the tree that the verdict judged, or from the one with later documentation
 * that `complete` accepted. `null` once the worktree has gone, and for a round that another machine sent.
 */
export function isStale(surroundings: Surroundings, stored: StoredReview): boolean | null {
  return stored.review.current.verdict ? hasEditsSinceRound(surroundings, stored) : false;
}

/** The same for a round that may have no verdict yet. */
export function hasEditsSinceRound(surroundings: Surroundings, stored: StoredReview): boolean | null {
  const { current, completedTree = current.tree } = stored.review;
  const worktree = worktreeOf(surroundings, stored);
  if (!worktree || current.isFromElsewhere) return null;
  const signature = completedTree === current.tree ? current.signature : undefined;
  return (
    hasChanged(signature, signature && workingSignature(worktree)) ??
    withPresentTree(surroundings, stored, ({ tree }) => tree !== completedTree && tree !== current.tree)
  );
}

/** The present tree, and the files in which it differs from the round's snapshot: all `edited`, and `files` less documentation. */
export function unreviewedFiles(
  surroundings: Surroundings,
  stored: StoredReview,
): { tree: string; files: string[]; edited: string[] } {
  return withPresentTree(surroundings, stored, ({ repository, tree }) => {
    const changes = listChanges(repository, { base: stored.review.current.tree, head: tree });
    const unreviewed = changes.filter(({ before, after }) =>
      [before, after].some((version) => version && roleOf(version.path) !== 'documentation'),
    );
    return { tree, files: unreviewed.map(({ path }) => path), edited: changes.map(({ path }) => path) };
  });
}
