import { existsSync } from 'node:fs';
import { sessionsNamed } from '../../handoff/sessions/select.ts';
import { findHarness } from '../../harnesses/index.ts';
import { commandToOpen } from '../../harnesses/launch/pasteable-command.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { commandLine } from '../../lib/text/wording.ts';
import type { HarnessSession } from '../../review/model/events.ts';
import type { ReviewView } from '../../review/report/view.ts';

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
    command: session && (await openingCommand(home, session, worktree)),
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

/**
 * Most harnesses find a session only from the folder that it ran in. An automatic reviewer's was a copy of the
 * snapshot, long removed, so the command makes that folder again.
 */
async function openingCommand(home: Home, session: HarnessSession, worktree: string): Promise<string | null> {
  const harness = findHarness(session.harness);
  if (!harness) return null;
  const [found] = await sessionsNamed(home, session.id, { harnesses: [harness], warn() {} });
  const cwd = found?.cwd ?? worktree;
  try {
    const command = await commandToOpen(harness, session.id, { surroundings: { ...home, cwd } });
    if (command === undefined || existsSync(cwd)) return command ?? null;
    const makeFolder = home.platform === 'win32' ? ['mkdir', cwd] : ['mkdir', '-p', cwd];
    return `${commandLine(makeFolder, home.platform)} && ${command}`;
  } catch (error) {
    // Anyone may call themselves `harness:anything`.
    if (error instanceof KitError) return null;
    throw error;
  }
}
