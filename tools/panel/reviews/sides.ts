import { sessionsNamed } from '../../handoff/sessions/select.ts';
import { findHarness } from '../../harnesses/index.ts';
import type { Home } from '../../lib/handoff-root.ts';
import type { HarnessSession } from '../../review/model/events.ts';
import type { ReviewView } from '../../review/report/view.ts';
import { openingCommand } from '../harnesses/opening-command.ts';

export interface Side {
  /** `null` for a reviewer where nobody has taken a round yet. */
  readonly name: string | null;
  /** The title of its session's harness, where it has one. */
  readonly harness: string | null;
  /** Opens its session, where it has one. */
  readonly command: string | null;
}

export async function sidesOf(home: Home, view: ReviewView): Promise<{ developer: Side; reviewer: Side }> {
  const { developer, developerSession, reviewer, reviewerSession, claim, rounds, worktree } = view;
  const lastActor = claim?.reviewer ?? rounds.findLast(({ verdict }) => verdict)?.verdict?.reviewer ?? null;
  const side = async (name: string | null, session: HarnessSession | null): Promise<Side> => ({
    name,
    harness: (session && findHarness(session.harness)?.title) ?? null,
    command: session && (await commandOf(home, session, worktree)),
  });
  return {
    developer: await side(developer, developerSession ?? sessionBehind(developer)),
    reviewer: await side(
      reviewer?.harness ?? reviewer?.command ?? lastActor,
      reviewerSession ?? sessionBehind(lastActor),
    ),
  };
}

/** An agent that acts from its own session goes by `harness:id`. */
function sessionBehind(actor: string | null): HarnessSession | null {
  const [, harness, id] = /^([^:]+):(\S+)$/.exec(actor ?? '') ?? [];
  return harness && id ? { harness, id } : null;
}

async function commandOf(home: Home, session: HarnessSession, worktree: string): Promise<string | null> {
  const harness = findHarness(session.harness);
  if (!harness) return null;
  const [found] = await sessionsNamed(home, session.id, { harnesses: [harness], warn() {} });
  return openingCommand(harness, session.id, { ...home, cwd: found?.cwd ?? worktree });
}
