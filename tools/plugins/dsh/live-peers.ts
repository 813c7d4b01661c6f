// The review loop's two peers as sessions of this DSH, in place of processes.

import { openSession, pluginSource } from '../../harnesses/dsh/host/sessions.ts';
import { applySettings } from '../../harnesses/dsh/host/settings.ts';
import { takeTurn } from '../../harnesses/dsh/host/turn.ts';
import type { Context } from '../../harnesses/dsh/host/types.ts';
import { dsh } from '../../harnesses/dsh/index.ts';
import { program } from '../../harnesses/dsh/program.ts';
import type { askPeer, Reply } from '../../review/auto/ask-peer.ts';
import { STOPPED, timedOut } from '../../review/auto/ask-peer.ts';
import type { Route } from '../../review/model/events.ts';
import { reviewerSessionId } from './linked-sessions.ts';

/** The recorded reply of a peer that was cut off by DSH's end. A restart picks such a review up. */
export const CUT_OFF = 'DSH was shut down.';

export interface Link {
  readonly reviewId: string;
  readonly implementerSessionId: string;
}

/** `shutdown` fires when the bundle is removed or DSH ends. */
export function livePeers(ctx: Context, link: Link, shutdown: AbortSignal): typeof askPeer {
  return async (route, { prompt, access, title, surroundings }, { signal, onStart }) => {
    const isReviewer = access !== 'write';
    const agent = await openSession(ctx, isReviewer ? reviewerSessionId(link.reviewId) : link.implementerSessionId);
    if (isReviewer) applySettings(ctx, agent, { ...route, title });
    const text = program.neutralise(isReviewer ? prompt + whereToRead(surroundings.cwd) : prompt, surroundings);

    onStart?.();
    // A reviewer's report is not the user's word. In the reviewer's own session, its tag says what the message is.
    const turn = takeTurn(ctx, agent, text, isReviewer ? { kind: 'user' } : pluginSource(agent, 'handoff-kit'));
    const outcome = await orUntilStopped(turn, route, signal);
    const session = { harness: dsh.name, id: agent.id };
    if (shutdown.aborted || 'wasShutDown' in outcome) return { ok: false, text: CUT_OFF, stoppedBy: 'abort', session };
    // The implementer's session is the user's own, so it is never stopped from here.
    if ('stoppedBy' in outcome && isReviewer) agent.cancel({ kind: 'hook', reason: outcome.text });
    return { ...outcome, session };
  };
}

function whereToRead(checkout: string): string {
  return `\nIn this session the working folder is the live project, which may change. The copy to judge is ${checkout}\n`;
}

function orUntilStopped<T>(work: Promise<T>, route: Route, signal?: AbortSignal): Promise<T | Reply> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(timedOut(route)), route.timeoutSeconds * 1000).unref();
    signal?.addEventListener('abort', () => resolve(STOPPED));
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
