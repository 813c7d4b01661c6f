import type { Harness } from '../../harnesses/contract/harness.ts';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { qualifiedId } from '../store/names.ts';
import type { SessionIdentity } from '../store/namesakes.ts';
import type { Described, Description } from './describe.ts';
import { StoreIndex } from './store-index.ts';

export interface FoundSession extends Description {
  readonly harness: Harness;
  readonly stored: StoredSession;
  /** What its harness's store holds that this release does not know. */
  readonly unknownInStore?: readonly string[];
  /** Another of the harnesses that were searched has a session with this id. */
  readonly hasNamesake?: boolean;
}

export interface SessionQuery {
  readonly harnesses?: readonly Harness[];
  /** Judges by what the listing alone tells, so that most files need not be opened. */
  mayFit?(stored: StoredSession): boolean;
  fits?(session: FoundSession): boolean;
  readonly limit?: number;
  warn(message: string): void;
}

interface Candidate {
  readonly store: StoreIndex;
  readonly stored: StoredSession;
  /** The session was not active after this time. */
  readonly latest: number;
}

/** Sessions in the harnesses' own stores, newest first. A store or a file that cannot be read is a warning. */
export async function findSessions(home: Home, query: SessionQuery): Promise<FoundSession[]> {
  const { harnesses = HARNESSES, limit = Number.POSITIVE_INFINITY, mayFit, warn } = query;
  const stores = await Promise.all(harnesses.map((harness) => StoreIndex.open(harness, home, warn)));
  const candidates = stores.flatMap((store) =>
    store.sessions
      .filter((stored) => !stored.isSubagent && mayFit?.(stored) !== false)
      .map((stored): Candidate => ({ store, stored, latest: stored.modifiedAt })),
  );

  const search = new Search(stores, query);
  const untried = await search.tryUntil(candidates, () => search.size >= limit);
  // A file's time also moves when it is copied. So it can rule a session out as too old, but the others must be dated
  // by their turns.
  const contenders = untried.filter(({ latest }) => latest > search.activeAtOf(limit));
  const dated: Candidate[] = [];
  for (const { store, stored } of contenders) dated.push({ store, stored, latest: await store.activeAt(stored) });
  await search.tryUntil(dated, ({ latest }) => latest <= search.activeAtOf(limit));

  for (const store of stores) {
    for (const warning of store.warnings(search.doubtful.get(store) ?? [])) warn(warning);
    store.save();
  }
  return search.newestFirst().slice(0, limit);
}

/** What names this session and no other. */
export function referenceTo({ harness, id, hasNamesake }: FoundSession): string {
  return hasNamesake ? qualifiedId(harness.name, id) : id;
}

export function identityOf({ harness, id, stored }: FoundSession): SessionIdentity {
  return { harness: harness.name, id, location: stored.location };
}

class Search {
  /** The unknown parts of each session that has any. */
  readonly doubtful = new Map<StoreIndex, (readonly string[])[]>();
  readonly #query: SessionQuery;
  readonly #sharedIds: ReadonlySet<string>;
  /** By qualified id. One session may lie in two folders of a store, and the newer copy is the live one. */
  readonly #found = new Map<string, FoundSession>();
  #sorted: FoundSession[] | undefined;

  constructor(stores: readonly StoreIndex[], query: SessionQuery) {
    this.#query = query;
    this.#sharedIds = idsInSeveral(stores);
  }

  get size(): number {
    return this.#found.size;
  }

  newestFirst(): FoundSession[] {
    this.#sorted ??= [...this.#found.values()].sort((one, other) => other.activeAt - one.activeAt);
    return this.#sorted;
  }

  /** The `activeAt` of the newest session for 1, of the second newest for 2, and so on. */
  activeAtOf(place: number): number {
    return this.newestFirst()[place - 1]?.activeAt ?? 0;
  }

  /** Tries the latest first, and gives back those that it did not come to. */
  async tryUntil(candidates: Candidate[], isDone: (next: Candidate) => boolean): Promise<Candidate[]> {
    candidates.sort((one, other) => other.latest - one.latest);
    let tried = 0;
    for (const candidate of candidates) {
      if (isDone(candidate)) break;
      const { store, stored } = candidate;
      const described = store.recall(stored) ?? (await store.describe(stored));
      if (described) this.#consider(candidate, described);
      tried++;
    }
    return candidates.slice(tried);
  }

  #consider({ store, stored }: Candidate, { description, unknown }: Described): void {
    if (description === null) return;
    const session = description && this.#sessionOf(description, store, stored);
    if (session && this.#query.fits?.(session) === false) return;
    if (unknown) this.doubtful.set(store, [...(this.doubtful.get(store) ?? []), unknown]);
    if (!session) return;
    const key = qualifiedId(store.harness.name, session.id);
    const copy = this.#found.get(key);
    if (copy && copy.activeAt >= session.activeAt) return;
    this.#found.set(key, session);
    this.#sorted = undefined;
  }

  #sessionOf(
    { id, cwd, title, ending, activeAt, isOurs }: Description,
    store: StoreIndex,
    stored: StoredSession,
  ): FoundSession {
    const { harness, unknownParts: unknownInStore } = store;
    const hasNamesake = this.#sharedIds.has(id);
    return {
      harness,
      stored,
      id,
      cwd: stored.cwd ?? cwd,
      title,
      ending,
      activeAt,
      isOurs,
      unknownInStore,
      hasNamesake,
    };
  }
}

function idsInSeveral(stores: readonly StoreIndex[]): Set<string> {
  const owners = new Map<string, StoreIndex>();
  const shared = new Set<string>();
  for (const store of stores) {
    for (const { id } of store.sessions) {
      if (id === undefined) continue;
      if ((owners.get(id) ?? store) !== store) shared.add(id);
      owners.set(id, store);
    }
  }
  return shared;
}
