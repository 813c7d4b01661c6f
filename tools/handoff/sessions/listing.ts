import type { Home } from '../../lib/handoff-root.ts';
import type { Ending } from '../../transcript/turn.ts';
import { readCatalog } from '../store/catalog.ts';
import { handoffFinder, referenceAmong } from './captured.ts';
import { findSessions, type SessionQuery } from './discover.ts';
import { thisRepository } from './scope.ts';

export interface SessionEntry {
  readonly id: string;
  /** What names it in a command: its id, or `harness:id` where that id is also another harness's. */
  readonly reference: string;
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
  const { handoffs } = readCatalog(home);
  const handoffOf = handoffFinder(handoffs);
  const referenceOf = referenceAmong(handoffs);
  return sessions.map((session) => {
    const { id, harness, title, cwd = null, ending, activeAt, stored } = session;
    const handoff = handoffOf(session);
    const updatedAt = new Date(activeAt).toISOString();
    const changedSinceCapture = updatedAt > (handoff?.builtAt ?? updatedAt);
    return {
      id,
      reference: handoff?.id ?? referenceOf(session),
      harness: harness.name,
      title,
      cwd,
      updatedAt,
      ending,
      captured: handoff !== undefined,
      changedSinceCapture,
      source: stored.location,
    };
  });
}
