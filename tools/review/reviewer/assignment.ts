import type { Home } from '../../lib/handoff-root.ts';
import type { Note } from '../model/review.ts';
import type { StoredReview } from '../store/read.ts';
import { snapshotsOf } from '../store/snapshots.ts';
import { type Collision, findCollisions } from './collisions.ts';
import { type PriorFinding, priorFindingsOf } from './prior-findings.ts';

const RECENT_REFLECT_NOTES = 5;

/** What a reviewer is given for the current round. */
export interface Assignment {
  /** Its first part, and how many it has. */
  readonly brief: string;
  readonly parts: number;
  /** The notes of scope `evidence`, oldest first. */
  readonly notes: readonly Note[];
  /** Newest first. */
  readonly reflectNotes: readonly Note[];
  readonly priorFindings: readonly PriorFinding[];
  readonly collisionContext: readonly Collision[];
}

export function assignmentOf(home: Home, stored: StoredReview): Assignment {
  const { current, notes } = stored.review;
  return {
    brief: current.brief,
    parts: 1 + (current.laterParts?.length ?? 0),
    notes: notes.filter(({ scope }) => scope === 'evidence'),
    reflectNotes: notes
      .filter(({ scope }) => scope === 'reflect')
      .slice(-RECENT_REFLECT_NOTES)
      .reverse(),
    priorFindings: priorFindingsOf(snapshotsOf(home, stored), stored.review),
    collisionContext: findCollisions(home, stored),
  };
}
