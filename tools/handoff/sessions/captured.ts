import { groupBy } from '../../lib/collections/group-by.ts';
import type { HandoffEntry } from '../store/catalog.ts';
import { qualifiedId } from '../store/names.ts';
import { isAnothers } from '../store/namesakes.ts';
import { type FoundSession, identityOf, referenceTo } from './discover.ts';

/** Finds the handoffs of many sessions from the catalog, where `foldersOfSession` would search the store for each. */
export function handoffFinder(handoffs: readonly HandoffEntry[]): (session: FoundSession) => HandoffEntry | undefined {
  const byId = groupBy(handoffs, ({ id }) => id);
  return (session) => {
    const { name } = session.harness;
    const isItsOwn = ({ harness, folder }: HandoffEntry): boolean =>
      harness === name || !isAnothers(folder, identityOf(session));
    return byId.get(session.id)?.find(isItsOwn) ?? byId.get(qualifiedId(name, session.id))?.[0];
  };
}

/** Gives the name of a session that is not captured. It is `harness:id` where another harness's handoff has the id. */
export function referenceAmong(handoffs: readonly HandoffEntry[]): (session: FoundSession) => string {
  const taken = new Set(handoffs.map(({ id }) => id));
  return (session) => (taken.has(session.id) ? qualifiedId(session.harness.name, session.id) : referenceTo(session));
}
