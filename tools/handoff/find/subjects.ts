// What `find` looks through: the harnesses' sessions, and the handoffs that have no session any more.

import path from 'node:path';
import { groupBy } from '../../lib/collections/group-by.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { once } from '../../lib/laziness/once.ts';
import { defaultProjectOf } from '../build/project-name.ts';
import { handoffFinder, referenceAmong } from '../sessions/captured.ts';
import { type FoundSession, findSessions } from '../sessions/discover.ts';
import type { Scope } from '../sessions/scope.ts';
import { stampOfSession } from '../sessions/store-index.ts';
import { type HandoffEntry, readCatalog } from '../store/catalog.ts';
import { TIMELINE } from '../store/manifest.ts';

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

/** Without a scope, it lists those of every folder. A reviewer's session, which this toolkit started, is left out. */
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
  const byId = groupBy(handoffs, ({ id }) => id);
  const nameOf = ({ project, id }: HandoffEntry): string => (byId.get(id)?.length === 1 ? id : `${project}/${id}`);

  const withSession = sessions.map((session): Subject => {
    const { id, harness, cwd, activeAt } = session;
    const handoff = handoffOf(session);
    const reference = handoff ? nameOf(handoff) : referenceTo(session);
    const { title } = handoff ?? session;
    const stamp = stampOf(session, handoff);
    return { reference, id, harness: harness.name, title, cwd, activeAt, stamp, session, handoff };
  });
  const claimed = new Set(withSession.map(({ handoff }) => handoff));
  const projectHere = once(() => defaultProjectOf(home.config.settings, { cwd: scope?.top }));
  // A synced handoff names a folder on its sender's machine, so only its project says where it belongs.
  const belongsHere = (handoff: HandoffEntry): boolean =>
    isInScope(handoff.cwd, scope) || (handoff.importedFrom !== undefined && handoff.project === projectHere());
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

function stampOf(session: FoundSession | undefined, handoff: HandoffEntry | undefined): string {
  const ofSession = session ? stampOfSession(session.stored) : '';
  if (!handoff) return ofSession;
  return `${ofSession} ${handoff.revision} ${stampOfFile(path.join(handoff.folder, TIMELINE))}`;
}
