import { gitUser } from '../git/head.ts';
import { findRepository } from '../git/repository.ts';
import { HARNESSES } from '../harnesses/index.ts';
import { KitError } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { oneLine } from '../lib/text/printable.ts';
import type { HarnessSession } from './model/events.ts';
import { checkoutAround } from './store/checkouts.ts';

/** Set, to the review's id, in the environment of an automatic reviewer. */
export const REVIEWING_VARIABLE = 'HANDOFF_REVIEWING';

/** The name given, else `HANDOFF_AGENT_ID`, else the calling harness session, else the git user. */
export async function identifyActor(surroundings: Surroundings, given: string | undefined): Promise<string> {
  const { env } = surroundings;
  if (env[REVIEWING_VARIABLE]) {
    const cause =
      'an automatic reviewer only answers with its verdict; it cannot start a review of a review, or change one';
    throw new KitError('not_authorized', `not_authorized: ${cause}.`);
  }
  if (given !== undefined && oneLine(given) === '') throw new KitError('usage', '--as needs a name.');
  const named = oneLine(given ?? env.HANDOFF_AGENT_ID ?? '');
  if (named !== '') return named;
  const sessions = await callingSessions(surroundings);
  if (sessions.length > 0) return sessions.map(sessionActor).join('+');
  const repository = findRepository({
    ...surroundings,
    cwd: checkoutAround(surroundings)?.worktree ?? surroundings.cwd,
  });
  return oneLine((repository && gitUser(repository)) || env.USER || env.USERNAME || 'unnamed');
}

export function sessionActor({ harness, id }: HarnessSession): string {
  return `${harness}:${id}`;
}

/** More than one where one harness has started another, which is then an actor of its own. */
export async function callingSessions(surroundings: Surroundings): Promise<HarnessSession[]> {
  const sessions: HarnessSession[] = [];
  for (const harness of HARNESSES) {
    const id = (await harness.store()).callingSession?.(surroundings);
    if (id) sessions.push({ harness: harness.name, id });
  }
  return sessions;
}
