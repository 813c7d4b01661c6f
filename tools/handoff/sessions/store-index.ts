// One harness's sessions, with what has been read of each. That is cached until the session changes.
import type { Harness } from '../../harnesses/contract/harness.ts';
import type { StoredSession } from '../../harnesses/contract/store.ts';
import { bestEffort, unlessFaulty } from '../../lib/errors/best-effort.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import { dropCache, readCache, writeCache } from '../../lib/files/cache.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { count } from '../../lib/text/wording.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { describeUnknown } from '../../transcript/moved-on.ts';
import type { Described, dateSession, describeSession } from './describe.ts';

const MAX_FAILURES_SHOWN = 10;
/** The latest sessions are described first, and a new format shows in them. */
const SESSIONS_SAMPLED = 3;

/** A number is the `activeAt` of a session of which no more was needed. */
type Known = Described | number;
type CacheEntry = readonly [location: string, stamp: string, known: Known];

interface Describer {
  readonly describeSession: typeof describeSession;
  readonly dateSession: typeof dateSession;
  readonly format: TranscriptFormat;
}

export class StoreIndex {
  readonly harness: Harness;
  readonly sessions: readonly StoredSession[];
  readonly unknownParts: readonly string[];
  readonly #home: Home;
  readonly #cache: Map<string, CacheEntry>;
  readonly #failures: string[] = [];
  #describer: Describer | undefined;
  #described = 0;

  /** A store that cannot be read is a warning, and has no sessions. */
  static async open(harness: Harness, home: Home, warn: (message: string) => void): Promise<StoreIndex> {
    try {
      const store = await harness.store();
      const sessions = store.list(home, warn);
      // If the store cannot be read, `list` has warned of that already.
      return new StoreIndex(harness, home, sessions, unlessFaulty(() => store.unknownParts?.(home)) ?? []);
    } catch (error) {
      warn(`The ${harness.title} store was skipped. ${messageOf(error)}`);
      return new StoreIndex(harness, home, [], []);
    }
  }

  private constructor(harness: Harness, home: Home, sessions: StoredSession[], unknownParts: string[]) {
    this.harness = harness;
    this.sessions = sessions;
    this.unknownParts = unknownParts;
    this.#home = home;
    const cached = sessions.length > 0 ? readCache<CacheEntry[]>(home, cacheName(harness)) : undefined;
    this.#cache = new Map(cached?.map((entry) => [entry[0], entry]));
  }

  /** From the cache alone. */
  recall(stored: StoredSession): Described | undefined {
    const known = this.#known(stored);
    return typeof known === 'object' ? known : undefined;
  }

  /** `undefined` where it cannot be read, which is then among the warnings. */
  async describe(stored: StoredSession): Promise<Described | undefined> {
    const { describeSession, format } = this.#describer ?? (await this.#loadDescriber());
    try {
      return this.#remember(stored, describeSession(stored, format, this.#described++ < SESSIONS_SAMPLED));
    } catch (error) {
      this.#failures.push(`Skipped ${this.harness.title} session ${stored.id ?? stored.location}. ${messageOf(error)}`);
      return undefined;
    }
  }

  /** Epoch milliseconds of its last turn, or failing that of its last write. */
  async activeAt(stored: StoredSession): Promise<number> {
    const known = this.#known(stored);
    if (typeof known === 'object') return known.description ? known.description.activeAt : stored.modifiedAt;
    if (known !== undefined) return known;
    const { dateSession, format } = this.#describer ?? (await this.#loadDescriber());
    return unlessFaulty(() => this.#remember(stored, dateSession(stored, format))) ?? stored.modifiedAt;
  }

  /** `doubtful` has the unknown parts of each session that the user is to hear of, the latest first. */
  warnings(doubtful: readonly (readonly string[])[]): string[] {
    const { title } = this.harness;
    const warnings = this.#failures.slice(0, MAX_FAILURES_SHOWN);
    const unshown = this.#failures.length - warnings.length;
    if (unshown > 0) warnings.push(`${count(unshown, 'more session')} could not be read.`);
    if (this.unknownParts.length > 0) {
      const cause = describeUnknown(`The ${title} store has`, this.unknownParts);
      warnings.push(`${cause} Its sessions may be incomplete or missing.`);
    }
    const [latest] = doubtful;
    if (latest) {
      const cause = describeUnknown(doubtful.length === 1 ? 'It has' : 'The latest has', latest);
      warnings.push(`${count(doubtful.length, `${title} session`)} may be incomplete or missing. ${cause}`);
    } else if (
      this.sessions.length > 0 &&
      this.sessions.every((stored) => this.recall(stored)?.description === false)
    ) {
      const files = count(this.sessions.length, 'session file');
      warnings.push(`The ${title} store has ${files}, but no turn could be read. Its format may have changed.`);
    }
    return warnings;
  }

  save(): void {
    // With no session left, the cache is deleted. Its titles would otherwise escape any later rule of redaction.
    if (this.sessions.length === 0) bestEffort(() => dropCache(this.#home, cacheName(this.harness)));
    if (!this.#describer) return;
    const entries = this.sessions
      .map(({ location }) => this.#cache.get(location))
      .filter((entry) => entry !== undefined);
    writeCache(this.#home, cacheName(this.harness), entries);
  }

  #known(stored: StoredSession): Known | undefined {
    const entry = this.#cache.get(stored.location);
    return entry?.[1] === stampOfSession(stored) ? entry[2] : undefined;
  }

  #remember<T extends Known>(stored: StoredSession, known: T): T {
    this.#cache.set(stored.location, [stored.location, stampOfSession(stored), known]);
    return known;
  }

  /** Only once a session is met that the cache does not know. */
  async #loadDescriber(): Promise<Describer> {
    const [{ describeSession, dateSession }, format] = await Promise.all([
      import('./describe.ts'),
      this.harness.format(),
    ]);
    this.#describer = { describeSession, dateSession, format };
    return this.#describer;
  }
}

function cacheName({ name }: Harness): string {
  return `sessions-${name}`;
}

/** The title in a store's index can change while the session's file does not. It is hashed, as it is not redacted. */
export function stampOfSession({ stamp, title }: StoredSession): string {
  return title === undefined ? stamp : `${stamp} ${sha256(title)}`;
}
