import { bestEffort } from '../../lib/errors/best-effort.ts';
import { hasErrorCode, isNotWritable, isSystemError, KitError, messageOf } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { BuildResult } from '../build/build.ts';
import { optionsOf, renewHandoff } from '../build/renew.ts';
import { buildSession } from '../sessions/build-session.ts';
import { type FoundSession, identityOf } from '../sessions/discover.ts';
import { ambiguous, defaultSession, sessionsNamed } from '../sessions/select.ts';
import { type Located, locateHandoff, matchHandoffs } from '../store/locate.ts';
import { foldersOfSession, handoffIdOf, isAnothers } from '../store/namesakes.ts';
import { withView } from '../store/view.ts';
import { copyToSpareRoot } from './spare-copy.ts';

/** What is to be continued: a harness's session, a stored handoff, or a session and its handoff. */
export type Subject = { readonly why?: string } & (
  | { readonly session: FoundSession; readonly handoff: Located | undefined }
  | { readonly session: undefined; readonly handoff: Located }
);

export async function findSubject(
  home: Home,
  reference: string | undefined,
  warn: (message: string) => void,
): Promise<Subject> {
  if (reference === undefined) {
    const { session, why } = await defaultSession(home, { warn });
    return { session, handoff: undefined, why };
  }
  const handoffs = matchHandoffs(home, reference);
  const named =
    handoffs.length === 1 && !handoffs[0]?.id.startsWith(reference) ? (handoffs[0]?.id ?? reference) : reference;
  const sessions = await sessionsNamed(home, named, { warn });
  const idOf = (session: FoundSession): string =>
    bestEffort(() => handoffIdOf(home, identityOf(session))) ?? session.id;
  const fitting = new Set([...handoffs.map(({ id }) => id), ...sessions.map(idOf)]);
  const ids = fitting.has(named) ? [named] : [...fitting];
  if (ids.length === 0) {
    throw new KitError(
      'not_found',
      `No session or handoff "${reference}". "handoff sessions --all" and "handoff list" show them.`,
    );
  }
  if (ids.length > 1) {
    const onlyStored = handoffs.filter(({ id }) => !sessions.some((session) => idOf(session) === id));
    throw ambiguous(`"${reference}" fits several`, [
      ...sessions,
      ...onlyStored.map(({ id }) => ({ id, harness: { name: 'stored' }, title: '' })),
    ]);
  }
  const chosen = sessions.filter((session) => idOf(session) === ids[0]);
  if (chosen[0] && !handoffs.some(({ id }) => id === ids[0])) {
    if (chosen.length > 1) throw ambiguous(`"${reference}" fits several sessions`, chosen);
    return { session: chosen[0], handoff: undefined };
  }
  const handoff = locateHandoff(home, reference);
  const session = chosen.find((one) => !isAnothers(handoff.folder, identityOf(one)));
  return session ? { session, handoff } : { session: undefined, handoff };
}

/**
 * Brings the handoff up to date, and returns its folder. Where the store cannot be written, as in a harness's sandbox,
 * it is built under `spareRoot()` instead, so that the prompt still arrives.
 */
export async function refresh(
  home: Home,
  subject: Subject,
  spareRoot: () => string,
  warn: (message: string) => void,
): Promise<string> {
  const build = async (into: Home, stored: string | undefined): Promise<string> => {
    const result = await buildSubject(into, subject.session, stored, warn);
    for (const warning of result.warnings) warn(warning);
    return result.folder;
  };
  try {
    return await build(home, subject.handoff?.folder);
  } catch (error) {
    if (!isUnusableStore(error, home)) throw error;
    const spare = { ...home, root: spareRoot() };
    if (spare.root === home.root) throw error;
    const cure = 'To keep it, run "handoff capture" where the store can be written, such as outside a sandbox.';
    warn(`The handoff was not saved, but the prompt is whole. ${messageOf(error)} ${cure}`);
    if (subject.handoff) return build(spare, copyToSpareRoot(subject.handoff.folder, spare));
    const { session } = subject;
    for (const folder of bestEffort(() => session && foldersOfSession(home, identityOf(session))) ?? [])
      copyToSpareRoot(folder, spare);
    return build(spare, undefined);
  }
}

function buildSubject(
  home: Home,
  session: FoundSession | undefined,
  stored: string | undefined,
  warn: (message: string) => void,
): Promise<BuildResult> {
  if (!session) return renewHandoff(home, stored ?? '', warn);
  return buildSession(home, session, stored === undefined ? {} : withView(stored, optionsOf));
}

export function isUnusableStore(error: unknown, { root }: Home): boolean {
  const file = isSystemError(error) ? (error.path ?? '') : '';
  const isOurs = file !== '' && (file.startsWith(root) || root.startsWith(file));
  return isOurs && (isNotWritable(error) || hasErrorCode(error, 'ENOSPC', 'EDQUOT', 'ENOTDIR', 'EEXIST', 'ENOENT'));
}
