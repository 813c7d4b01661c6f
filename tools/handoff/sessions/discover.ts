import type { Harness } from '../../harnesses/harness.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import type { StoredSession } from '../../harnesses/store.ts';
import { readCache, writeCache } from '../../lib/cache.ts';
import { messageOf } from '../../lib/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/sha256.ts';
import { count } from '../../lib/wording.ts';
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

/** Sessions in the harnesses' own stores, newest first. A store or a file that cannot be read is a warning. */
export async function findSessions(home: Home, query: SessionQuery): Promise<FoundSession[]> {
  const { harnesses = HARNESSES, limit = Number.POSITIVE_INFINITY, warn } = query;
  const listed = (await Promise.all(harnesses.map((harness) => listStore(harness, home, warn)))).flat();
  listed.sort((one, other) => other.stored.modifiedAt - one.stored.modifiedAt);

  const cache = new Map(readCache<CacheEntry[]>(home, CACHE_NAME)?.map((entry) => [entry[0], entry]));
  const describer = new Describer(cache);
  const found: FoundSession[] = [];
  for (const { harness, stored } of listed) {
    // No session was active after its file was last written, so the older files cannot get into the list.
    if (found.length >= limit && stored.modifiedAt <= (found.sort(newestFirst)[limit - 1]?.activeAt ?? 0)) break;
    if (stored.isSubagent || query.mayFit?.(stored) === false) continue;
    const cached = cache.get(stored.location);
    const description = cached?.[1] === stampOf(stored) ? cached[2] : await describer.describe({ harness, stored });
    const session = description && withListing(description, harness, stored);
    if (session && query.fits?.(session) !== false) found.push(session);
  }

  for (const warning of [...describer.warnings(), ...emptyStoreWarnings(listed, cache)]) warn(warning);
  if (describer.hasLearned) {
    const current = new Set(listed.map(({ stored }) => stored.location));
    const isComplete = harnesses.length === HARNESSES.length;
    writeCache(
      home,
      CACHE_NAME,
      [...cache.values()].filter(([location]) => !isComplete || current.has(location)),
    );
  }
  return found.sort(newestFirst).slice(0, limit);
}

function newestFirst(one: FoundSession, other: FoundSession): number {
  return other.activeAt - one.activeAt;
}

async function listStore(harness: Harness, home: Home, warn: (message: string) => void): Promise<Listed[]> {
  try {
    return (await harness.store()).list(home, warn).map((stored) => ({ harness, stored }));
  } catch (error) {
    warn(`The ${harness.title} store was skipped. ${messageOf(error)}`);
    return [];
  }
}

class Describer {
  hasLearned = false;
  readonly #cache: Map<string, CacheEntry>;
  readonly #failures: string[] = [];

  constructor(cache: Map<string, CacheEntry>) {
    this.#cache = cache;
  }

  async describe({ harness, stored }: Listed): Promise<CacheEntry[2]> {
    const { describeSession } = await import('./describe.ts');
    try {
      const description = describeSession(stored, await harness.format());
      this.#cache.set(stored.location, [stored.location, stampOf(stored), description]);
      this.hasLearned = true;
      return description;
    } catch (error) {
      this.#failures.push(`Skipped ${harness.title} session ${stored.id ?? stored.location}. ${messageOf(error)}`);
      return null;
    }
  }

  warnings(): string[] {
    const unshown = this.#failures.length - MAX_FAILURES_SHOWN;
    return [
      ...this.#failures.slice(0, MAX_FAILURES_SHOWN),
      ...(unshown > 0 ? [`${count(unshown, 'more session')} could not be read.`] : []),
    ];
  }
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

function emptyStoreWarnings(listed: readonly Listed[], cache: ReadonlyMap<string, CacheEntry>): string[] {
  return HARNESSES.flatMap((harness) => {
    const own = listed.filter((entry) => entry.harness === harness);
    const isUnreadable = own.length > 0 && own.every(({ stored }) => cache.get(stored.location)?.[2] === false);
    const files = count(own.length, 'session file');
    return isUnreadable
      ? `The ${harness.title} store has ${files}, but no turn could be read. Its format may have changed.`
      : [];
  });
}
