import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { firstIdOf, type Review, roundsOf, type Status } from '../model/review.ts';
import { foldersBeside } from '../store/belonging.ts';
import { listActive, listAll } from '../store/locate.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { globsOverlap } from './globs.ts';

const MAX_COLLISIONS = 20;
const MAX_OVERLAP_NAMED = 20;
const MIGRATION = /(?:^|\/)(?:migrations?|migrate|alembic\/versions)(?:\/|$)|(?:^|\/)V\d[\d._]*__[^/]*\.sql$/i;

export interface Collision {
  readonly id: string;
  readonly title: string;
  readonly developer: string;
  readonly status: Status;
  /** The first of the files and globs that both touch. */
  readonly overlap: readonly string[];
  readonly bothAddMigrations: boolean;
}

interface Footprint {
  readonly globs: readonly string[];
  readonly files: ReadonlySet<string>;
  readonly addsMigration: boolean;
}

/**
 * Siblings are the repository's reviews with the same parent, or likewise none. Under a parent a completed one still
 * counts, as the parts of one task are often merged together.
 */
export function findCollisions(home: Home, { folder, review }: StoredReview): Collision[] {
  const { reviews } = (review.parent === undefined ? listActive : listAll)(foldersBeside(home, folder, review));
  const collisions: Collision[] = [];
  for (const { folder: siblingFolder, summary } of reviews) {
    const isAbandoned = summary.link === 'closed' && summary.status !== 'completed';
    if (summary.id === review.id || summary.parent !== review.parent || isAbandoned) continue;
    // Another review's damage is for `list` and `verify` to report. It must not block this one.
    const sibling = unlessFaulty(() => readReview(siblingFolder).review);
    const collision = sibling && firstIdOf(sibling) !== firstIdOf(review) && collide(review, sibling);
    if (collision && collisions.push(collision) === MAX_COLLISIONS) break;
  }
  return collisions;
}

function collide(review: Review, sibling: Review): Collision | undefined {
  const sharesWorktree = review.worktree === sibling.worktree && review.arrivedFrom === sibling.arrivedFrom;
  const [own, theirs] = [footprintOf(review, sharesWorktree), footprintOf(sibling, sharesWorktree)];
  const meets =
    (globs: readonly string[]) =>
    (name: string): boolean =>
      globs.some((glob) => globsOverlap(glob, name));
  const overlap = new Set([
    ...[...own.files].filter((file) => theirs.files.has(file)),
    ...[...own.files, ...own.globs].filter(meets(theirs.globs)),
    ...[...theirs.files].filter(meets(own.globs)),
  ]);
  const bothAddMigrations = own.addsMigration && theirs.addsMigration;
  if (overlap.size === 0 && !bothAddMigrations) return undefined;
  const { id, title, developer, status } = sibling;
  return { id, title, developer, status, overlap: [...overlap].slice(0, MAX_OVERLAP_NAMED), bothAddMigrations };
}

/** In a shared worktree each snapshot holds the other's work too, so only the globs tell whose a file is. */
function footprintOf(review: Review, sharesWorktree: boolean): Footprint {
  const globs = review.files;
  const isOwn = (file: string): boolean =>
    !sharesWorktree || globs.length === 0 || globs.some((glob) => globsOverlap(glob, file));
  const changes = roundsOf(review)
    .flatMap(({ changedFiles }) => changedFiles)
    .filter((change) => isOwn(change.path));
  const added = changes.filter(({ status }) => status === 'added').map((change) => change.path);
  return {
    globs,
    files: new Set(changes.flatMap((change) => [change.path, change.oldPath ?? change.path])),
    addsMigration: [...added, ...globs].some((name) => MIGRATION.test(name)),
  };
}
