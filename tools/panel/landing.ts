import { listSessions } from '../handoff/sessions/listing.ts';
import { handoffFolders } from '../handoff/store/catalog.ts';
import type { Home } from '../lib/handoff-root.ts';
import { foldersInScope, listAll } from '../review/store/locate.ts';
import type { Scope } from './http/requests.ts';

export interface Landing extends Scope {
  readonly section: 'reviews' | 'handoffs';
}

/** Where a visit begins that names no place: at a review under way, else wherever there is something to see. */
export async function chooseLanding(home: Home, _nothing: object): Promise<Landing> {
  const reviews = listAll(foldersInScope(home, false)).reviews.map(({ summary }) => summary);
  const hasSessions = async (all: boolean): Promise<boolean> =>
    (await listSessions(home, { all, limit: 1, warn() {} })).length > 0;
  if (reviews.some(({ status, link }) => status !== 'completed' && link !== 'closed')) return { section: 'reviews' };
  if (handoffFolders(home).length > 0 || (await hasSessions(false))) return { section: 'handoffs' };
  if (reviews.length === 0 && (await hasSessions(true))) return { section: 'handoffs', scope: 'all' };
  return { section: 'reviews' };
}
