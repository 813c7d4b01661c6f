// A reviewer's session is named after its review. That is the whole link, so there is none to store or to lose.

import { createSession, findSession, service } from '../../harnesses/dsh/host/sessions.ts';
import { lockDown } from '../../harnesses/dsh/host/settings.ts';
import type { Agent, Context, Disposer } from '../../harnesses/dsh/host/types.ts';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import { findHome } from '../../lib/handoff-root.ts';
import { currentSurroundings } from '../../lib/places/user-folders.ts';
import { locateReview } from '../../review/store/locate.ts';
import { readReview } from '../../review/store/read.ts';

const PREFIX = 'session-handoff-review-';

export function reviewerSessionId(reviewId: string): string {
  return PREFIX + reviewId;
}

/** The id of the review that this session judges, if it is a reviewer's. */
export function reviewJudgedBy({ id }: Agent): string | undefined {
  return id.startsWith(PREFIX) ? id.slice(PREFIX.length) : undefined;
}

export async function openReviewer(ctx: Context, reviewId: string, folder: string): Promise<Agent> {
  const sessionId = reviewerSessionId(reviewId);
  return (await findSession(ctx, sessionId)) ?? createSession(ctx, folder, sessionId);
}

/** Locks each reviewer's session as it is created or loaded, whoever opens it. */
export function keepReviewersLocked(ctx: Context): Disposer {
  const guards: Disposer[] = [];
  const lock = (agent: Agent): void => {
    if (mustBeLocked(agent)) guards.push(lockDown(agent));
  };
  for (const agent of service(ctx, 'agents').list()) lock(agent);
  const stopWatching = ctx.on('agent/created', ({ agent }) => lock(agent));
  return () => {
    for (const dispose of [stopWatching, ...guards]) dispose();
  };
}

function mustBeLocked(agent: Agent): boolean {
  const reviewId = reviewJudgedBy(agent);
  if (reviewId === undefined) return false;
  const isReadOnly = (): boolean => {
    const surroundings = currentSurroundings();
    const home = findHome({ ...surroundings, cwd: agent.session.header.cwd ?? surroundings.cwd });
    return readReview(locateReview(home, reviewId)).review.settings.readOnlyReviewer;
  };
  // A review that cannot be read does not unlock its reviewer.
  return unlessFaulty(isReadOnly) ?? true;
}
