import type { Harness } from '../../harnesses/contract/harness.ts';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import { readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { count } from '../../lib/text/wording.ts';
import type { Description } from './describe.ts';

const CACHE_NAME = 'sessions';
const MAX_FAILURES_SHOWN = 10;

export interface FoundSession extends Description {
  readonly harness: Harness;
  readonly stored: StoredSession;
}

export interface SessionQuery {
  readonly harnesses?: readonly Harness[];
  /** Judges by what the listing alone tells, so that most files need not be opened. */
  mayFit?(stored: StoredSession): boolean;
  fits?(session: FoundSession): boolean;
  readonly limit?: number;
  warn(message: string): void;
}

interface Listed {
  readonly harness: Harness;
  readonly stored: StoredSession;
}

/** A session's location and stamp, and its description: `null` for a sub-agent's log, `false` where it has no turn. */
type CacheEntry = readonly [location: string, stamp: string, description: Description | null | false];

type Describer = (stored: StoredSession) => CacheEntry | undefined;

/** Sessions in the harnesses' own stores, newest first. A store or a file that cannot be read is a warning. */
export async function findSessions(home: Home, query: SessionQuery): Promise<FoundSession[]> {
  const { harnesses = HARNESSES, limit = Number.POSITIVE_INFINITY, warn } = query;
  const stores = await Promise.all(harnesses.map((harness) => listStore(harness, home, warn)));
  const listed = stores.flat().sort((one, other) => other.stored.modifiedAt - one.stored.modifiedAt);

  const cache = new Map(readCache<CacheEntry[]>(home, CACHE_NAME)?.map((entry) => [entry[0], entry]));
  const failures: string[] = [];
  const describers = new Map<Harness, Describer>();
  const found: FoundSession[] = [];
  for (const { harness, stored } of listed) {
    // No session was active after its file was last written, so the older files cannot get into the list.
    if (found.length >= limit && stored.modifiedAt <= (keepNewest(found, limit).at(-1)?.activeAt ?? 0)) break;
    if (stored.isSubagent || query.mayFit?.(stored) === false) continue;
    let entry = cache.get(stored.location);
    if (entry?.[1] !== stampOf(stored)) {
      const describe = describers.get(harness) ?? (await loadDescriber(harness, failures));
      describers.set(harness, describe);
      entry = describe(stored);
      if (entry) cache.set(stored.location, entry);
    }
    const session = entry?.[2] && withListing(entry[2], harness, stored);
    if (session && query.fits?.(session) !== false) found.push(session);
  }

  for (const warning of [...firstFew(failures), ...emptyStoreWarnings(stores, cache)]) warn(warning);
  if (describers.size > 0) {
    const current = new Set(listed.map(({ stored }) => stored.location));
    const isComplete = harnesses.length === HARNESSES.length;
    writeCache(
      home,
      CACHE_NAME,
      [...cache.values()].filter(([location]) => !isComplete || current.has(location)),
    );
  }
  return keepNewest(found, limit);
}

function keepNewest(sessions: FoundSession[], limit: number): FoundSession[] {
  sessions.sort((one, other) => other.activeAt - one.activeAt).splice(limit);
  return sessions;
}

async function listStore(harness: Harness, home: Home, warn: (message: string) => void): Promise<Listed[]> {
  try {
    return (await harness.store()).list(home, warn).map((stored) => ({ harness, stored }));
  } catch (error) {
    warn(`The ${harness.title} store was skipped. ${messageOf(error)}`);
    return [];
  }
}

/** The readers are loaded only once a session is met that the cache does not know. */
async function loadDescriber(harness: Harness, failures: string[]): Promise<Describer> {
  const [{ describeSession }, format] = await Promise.all([import('./describe.ts'), harness.format()]);
  return (stored) => {
    try {
      return [stored.location, stampOf(stored), describeSession(stored, format)];
    } catch (error) {
      failures.push(`Skipped ${harness.title} session ${stored.id ?? stored.location}. ${messageOf(error)}`);
      return undefined;
    }
  };
}

function firstFew(failures: readonly string[]): string[] {
  const unshown = failures.length - MAX_FAILURES_SHOWN;
  const more = unshown > 0 ? [`${count(unshown, 'more session')} could not be read.`] : [];
  return [...failures.slice(0, MAX_FAILURES_SHOWN), ...more];
}

/** A title in the store's index can change while the session's file does not. */
function stampOf({ stamp, title }: StoredSession): string {
  return title === undefined ? stamp : `${stamp} ${sha256(title)}`;
}

function withListing(
  { id, cwd, title, ending, activeAt, isOurs }: Description,
  harness: Harness,
  stored: StoredSession,
): FoundSession {
  return { harness, stored, id, cwd: stored.cwd ?? cwd, title, ending, activeAt, isOurs };
}

function emptyStoreWarnings(stores: readonly Listed[][], cache: ReadonlyMap<string, CacheEntry>): string[] {
  return stores
    .filter((own) => own.length > 0 && own.every(({ stored }) => cache.get(stored.location)?.[2] === false))
    .map((own) => {
      const files = count(own.length, 'session file');
      return `The ${own[0]?.harness.title} store has ${files}, but no turn could be read. Its format may have changed.`;
    });
}
