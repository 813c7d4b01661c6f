import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Harness } from '../../harnesses/contract/harness.ts';
import { findHarness, HARNESSES } from '../../harnesses/index.ts';
import { table } from '../../lib/cli/table.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { readCatalog } from '../store/catalog.ts';
import { qualifiedId } from '../store/names.ts';
import { handoffIdOf } from '../store/namesakes.ts';
import { type FoundSession, findSessions, identityOf, type SessionQuery } from './discover.ts';
import { thisRepository } from './scope.ts';

const MAX_CANDIDATES = 10;
/** A session that is calling us has only just written down the call. */
const ACTIVE_WITHIN_MS = 120_000;

export type Search = Pick<SessionQuery, 'harnesses' | 'warn'>;

export interface Selection {
  readonly session: FoundSession;
  readonly why: string;
}

/** The sessions with this id, or failing that with this prefix, in any repository. `harness:` may come before either. */
export async function sessionsNamed(home: Home, reference: string, search: Search): Promise<FoundSession[]> {
  const [, qualifier = '', rest = ''] = /^([^:]+):(.+)$/s.exec(reference) ?? [];
  const harness = findHarness(qualifier);
  const prefix = harness ? rest : reference;
  if (prefix === '') throw new KitError('usage', 'The id is empty.');
  const harnesses = (search.harnesses ?? HARNESSES).filter((known) => known === (harness ?? known));
  const mayFit: SessionQuery['mayFit'] = ({ id }) => id === undefined || id.startsWith(prefix);
  const found = await findSessions(home, { ...search, harnesses, mayFit, fits: ({ id }) => id.startsWith(prefix) });
  return found.some(({ id }) => id === prefix) ? found.filter(({ id }) => id === prefix) : found;
}

/** Of the sessions that share an id, the id alone means the one whose handoff has it. */
export async function requireSession(home: Home, prefix: string, search: Search): Promise<FoundSession> {
  const named = await sessionsNamed(home, prefix, search);
  const areNamesakes = named.length > 1 && named.every(({ id }) => id === named[0]?.id);
  const owners = areNamesakes ? named.filter((one) => handoffIdOf(home, identityOf(one)) === one.id) : [];
  const [session, ...others] = owners.length > 0 ? owners : named;
  if (!session) {
    const cure = existsSync(path.resolve(home.cwd, prefix))
      ? 'For the file of that name, use "handoff build --source FILE".'
      : '"handoff sessions --all" lists them.';
    throw new KitError('not_found', `No session "${prefix}" in any harness. ${cure}`);
  }
  if (others.length > 0) throw ambiguous(`"${prefix}" fits several sessions`, [session, ...others]);
  return session;
}

/** The calling session when run inside a harness, else this repository's latest. */
export async function defaultSession(home: Home, search: Search): Promise<Selection> {
  const around = harnessesAround(home).filter((harness) => search.harnesses?.includes(harness) ?? true);
  if (around.length > 0) return { session: await callingSession(home, around, search), why: 'the calling session' };
  const [session] = await latestSessions(home, search, 1);
  if (session) return { session, why: "this repository's latest session" };
  const cure = readCatalog(home).handoffs.some(({ importedFrom }) => importedFrom !== undefined)
    ? 'A handoff that came from someone else is taken only by its id, which "handoff list" shows.'
    : '"handoff sessions --all" lists those of other folders.';
  throw new KitError('not_found', `No session has run in ${home.cwd}. ${cure}`);
}

/** Sessions that we start for reviews and summaries are never among them. */
export function latestSessions(home: Home, search: Search, limit: number): Promise<FoundSession[]> {
  const { mayFit, fits } = thisRepository(home);
  return findSessions(home, { ...search, limit, mayFit, fits: (session) => !session.isOurs && fits(session) });
}

/** The harnesses whose marks this process has inherited: more than one where one has started another. */
export function harnessesAround({ env }: Surroundings): Harness[] {
  return HARNESSES.filter(({ sessionMarkers }) => sessionMarkers?.some((name) => env[name]));
}

export function ambiguous(
  problem: string,
  sessions: readonly { id: string; harness: Pick<Harness, 'name'>; title: string }[],
): KitError {
  const candidates = sessions.map(({ id, harness, title }) => ({ id, harness: harness.name, title }));
  const rows = candidates.slice(0, MAX_CANDIDATES).map(({ id, harness, title }) => {
    const isShared = candidates.some((other) => other.id === id && other.harness !== harness);
    return [isShared ? qualifiedId(harness, id) : id, harness, title];
  });
  const others = candidates.length > rows.length ? `\n  and ${candidates.length - rows.length} more` : '';
  return new KitError('ambiguous', `${problem}. Name one by its id:\n${table(rows, '  ')}${others}`, { candidates });
}

async function callingSession(home: Home, around: readonly Harness[], { warn }: Search): Promise<FoundSession> {
  const likely: FoundSession[] = [];
  const idle: FoundSession[] = [];
  for (const harness of around) {
    const search = { harnesses: [harness], warn };
    const id = (await harness.store()).callingSession?.(home);
    if (id !== undefined) {
      likely.push(...(await sessionsNamed(home, id, search)).filter((session) => session.id === id));
    } else {
      for (const session of await latestSessions(home, search, MAX_CANDIDATES)) {
        (Date.now() - session.stored.modifiedAt < ACTIVE_WITHIN_MS ? likely : idle).push(session);
      }
    }
  }
  // A fork may set the variables of the harness that it came from. So an idle session counts only if no active one is
  // found.
  const candidates = likely.length > 0 ? likely : idle;
  const [only] = candidates;
  if (only && candidates.length === 1) return only;
  const others = only ? candidates : await latestSessions(home, { warn }, MAX_CANDIDATES);
  if (others.length > 0) throw ambiguous('Cannot tell which session is calling', others);
  throw new KitError('not_found', `This runs inside ${around[0]?.title}, but its session is not in its store.`);
}
