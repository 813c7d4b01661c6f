// What `find` looks through: the harnesses' sessions, and the handoffs that have no session any more.
import { statSync } from 'node:fs';
import path from 'node:path';
import { findRepository } from '../../git/repository.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { projectOfFolder } from '../build/project-name.ts';
import { handoffFinder, referenceAmong } from '../sessions/captured.ts';
import { type FoundSession, findSessions } from '../sessions/discover.ts';
import type { Scope } from '../sessions/scope.ts';
import { type HandoffEntry, readCatalog } from '../store/catalog.ts';
import { TIMELINE } from '../store/manifest.ts';
import { hashOfTerm } from './term-weights.ts';

export type Subject = Described &
  (
    | { readonly session: FoundSession; readonly handoff?: HandoffEntry }
    | { readonly session?: undefined; readonly handoff: HandoffEntry }
  );

interface Described {
  /** What names it in a command, and in the index. */
  readonly reference: string;
  readonly id: string;
  readonly harness: string;
  readonly title: string;
  readonly cwd: string | undefined;
  /** Epoch milliseconds of its last turn. */
  readonly activeAt: number;
  /** Differs whenever its passages may. */
  readonly stamp: string;
}

/** Those of every folder where there is no scope. A reviewer's session, which this toolkit started, is left out. */
export async function listSubjects(
  home: Home,
  scope: Scope | undefined,
  warn: (message: string) => void,
): Promise<Subject[]> {
  const sessions = await findSessions(home, { ...scope, warn });
  const { handoffs, unreadable } = readCatalog(home);
  for (const { message } of unreadable) warn(message);
  const handoffOf = handoffFinder(handoffs);
  const referenceTo = referenceAmong(handoffs);
  const isShared = idsOfSeveral(handoffs);
  const nameOf = ({ project, id }: HandoffEntry): string => (isShared.has(id) ? `${project}/${id}` : id);

  const withSession = sessions.map((session): Subject => {
    const { id, harness, cwd, activeAt } = session;
    const handoff = handoffOf(session);
    const reference = handoff ? nameOf(handoff) : referenceTo(session);
    const { title } = handoff ?? session;
    const stamp = stampOf(session, handoff);
    return { reference, id, harness: harness.name, title, cwd, activeAt, stamp, session, handoff };
  });
  const claimed = new Set(withSession.map(({ handoff }) => handoff));
  const project = home.config.settings.project ?? projectOfFolder(findRepository(home)?.top ?? home.cwd);
  // A synced handoff names a folder on its sender's machine, so only its project says where it belongs.
  const belongsHere = (handoff: HandoffEntry): boolean =>
    isInScope(handoff.cwd, scope) || (handoff.importedFrom !== undefined && handoff.project === project);
  const withoutSession = handoffs
    .filter((handoff) => !claimed.has(handoff) && belongsHere(handoff))
    .map((handoff): Subject => {
      const { id, harness, title, cwd, activeAt } = handoff;
      const stamp = stampOf(undefined, handoff);
      return { reference: nameOf(handoff), id, harness, title, cwd, activeAt: Date.parse(activeAt), stamp, handoff };
    });
  return [...withSession.filter(({ session }) => !session?.isOurs), ...withoutSession];
}

/** A handoff that names no folder, as one made of piped text, may belong anywhere. */
export function isInScope(cwd: string | undefined, scope: Scope | undefined): boolean {
  return scope === undefined || cwd === undefined || scope.contains(cwd);
}

/** A title in a store's index can change alone. It is hashed, since a stamp outlasts a removed handoff until the next run. */
function stampOf(session: FoundSession | undefined, handoff: HandoffEntry | undefined): string {
  const ofSession = session ? `${session.stored.stamp} ${hashOfTerm(session.stored.title ?? '')}` : '';
  if (!handoff) return ofSession;
  const timeline = statSync(`${handoff.folder}${path.sep}${TIMELINE}`, { throwIfNoEntry: false });
  return `${ofSession} ${handoff.revision} ${timeline?.size} ${timeline?.ctimeMs}`;
}

function idsOfSeveral(handoffs: readonly HandoffEntry[]): Set<string> {
  const [seen, shared] = [new Set<string>(), new Set<string>()];
  for (const { id } of handoffs) (seen.has(id) ? shared : seen).add(id);
  return shared;
}
