// What another process must know to build a session, so that it need not search for it again.
import type { Harness } from '../../../harnesses/contract/harness.ts';
import type { StoredSession } from '../../../harnesses/contract/store.ts';
import { requireHarness } from '../../../harnesses/index.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import { tryParseJson } from '../../../lib/json/json.ts';
import { conform, type Schema } from '../../../lib/json/schema.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { SessionToBuild } from '../build-session.ts';

export interface Order extends Pick<SessionToBuild, 'cwd' | 'unknownInStore'> {
  readonly harness: string;
  readonly location: string;
  /** Only its store can open or place it, as with a session in a database. */
  readonly needsStore: boolean;
}

const TEXT: Schema = { type: 'string' };
const ORDERS: Schema = {
  type: 'array',
  items: {
    type: 'object',
    required: ['harness', 'location', 'needsStore'],
    properties: {
      harness: TEXT,
      location: TEXT,
      needsStore: { type: 'boolean' },
      cwd: TEXT,
      unknownInStore: { type: 'array', items: TEXT },
    },
  },
};

export function orderFor({ harness, stored, cwd, unknownInStore }: SessionToBuild): Order {
  const needsStore = stored.open !== undefined || stored.ranIn !== undefined;
  return { harness: harness.name, location: stored.location, needsStore, cwd, unknownInStore };
}

export function parseOrders(text: string): Order[] {
  return conform<Order[]>(tryParseJson(text), ORDERS, 'The sessions to build', 'invalid_input');
}

/** Turns orders back into sessions. A store is listed once at most, and not at all for a plain file. */
export function sessionFinder(surroundings: Surroundings): (order: Order) => Promise<SessionToBuild> {
  const listings = new Map<Harness, StoredSession[]>();
  const fromStore = async (harness: Harness, location: string): Promise<StoredSession> => {
    // The process that gave the orders has given the store's warnings too.
    const listing = listings.get(harness) ?? (await harness.store()).list(surroundings, () => {});
    listings.set(harness, listing);
    const stored = listing.find((session) => session.location === location);
    if (!stored) throw new KitError('not_found', `It is no longer in the ${harness.title} store.`);
    return stored;
  };
  return async ({ harness: name, location, needsStore, ...known }) => {
    const harness = requireHarness(name);
    return { ...known, harness, stored: needsStore ? await fromStore(harness, location) : { location } };
  };
}
