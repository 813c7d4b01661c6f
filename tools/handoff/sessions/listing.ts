import type { Home } from '../../lib/handoff-root.ts';
import type { Ending } from '../../transcript/turn.ts';
import { readCatalog } from '../store/catalog.ts';
import { findSessions, type SessionQuery } from './discover.ts';
import { thisRepository } from './scope.ts';

export interface SessionEntry {
  readonly id: string;
  readonly harness: string;
  readonly title: string;
  readonly cwd: string | null;
  readonly updatedAt: string;
  readonly ending: Ending;
  readonly captured: boolean;
  /** The session has gone on since it was captured. */
  readonly changedSinceCapture: boolean;
  readonly source: string;
}

export interface ListingQuery extends Pick<SessionQuery, 'harnesses' | 'limit' | 'warn'> {
  /** Those of every folder, not only of this repository. */
  readonly all: boolean;
}

export async function listSessions(home: Home, { all, ...query }: ListingQuery): Promise<SessionEntry[]> {
  const sessions = await findSessions(home, all ? query : { ...query, ...thisRepository(home) });
  const builtAt = new Map(readCatalog(home).handoffs.map((handoff) => [handoff.id, handoff.builtAt]));
  return sessions.map(({ id, harness, title, cwd = null, ending, activeAt, stored }) => {
    const updatedAt = new Date(activeAt).toISOString();
    const changedSinceCapture = updatedAt > (builtAt.get(id) ?? updatedAt);
    return {
      id,
      harness: harness.name,
      title,
      cwd,
      updatedAt,
      ending,
      captured: builtAt.has(id),
      changedSinceCapture,
      source: stored.location,
    };
  });
}
