import { requireHarness } from '../../../harnesses/index.ts';
import { programFor } from '../../../harnesses/launch/plan.ts';
import { bestEffort, unlessFaulty } from '../../../lib/errors/best-effort.ts';
import { openFile } from '../../../lib/files/byte-source.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import type { TranscriptFormat } from '../../../transcript/format.ts';
import { openTranscript, streamTurns } from '../../../transcript/transcript.ts';
import { relayMark } from '../../continuation/relay-mark.ts';
import type { FoundSession } from '../../sessions/discover.ts';
import { latestSessions, type Search, sessionsNamed } from '../../sessions/select.ts';
import { titleFrom, titleOfUntitledContinuation } from '../../title.ts';
import type { Attempt } from '../journal/events.ts';
import type { RelayState } from '../journal/state.ts';

const MAX_CANDIDATES = 50;
/** Some stores keep coarse times. */
const CLOCK_SLACK_MS = 60_000;

/**
 * The session of an attempt: the one that the harness named, or else the one that was sent the attempt's mark. A
 * session that the user has opened in the same folder meanwhile is never taken for it.
 */
export async function findLegSession(
  home: Home,
  relay: string,
  attempt: Attempt,
  reportedId?: string,
): Promise<FoundSession | undefined> {
  const id = attempt.resumes ?? reportedId;
  const named = id === undefined ? undefined : await sessionWithId(home, attempt.agent, id);
  if (named) return named;

  const format = await requireHarness(attempt.agent.harness).format();
  const since = Date.parse(attempt.startedAt) - CLOCK_SLACK_MS;
  const mark = relayMark(relay, attempt);
  return (await latestSessions(home, searchFor(attempt.agent), MAX_CANDIDATES)).find(
    (session) => session.stored.modifiedAt >= since && unlessFaulty(() => wasSent(session, format, mark)),
  );
}

export async function sessionWithId(
  home: Home,
  agent: Attempt['agent'],
  id: string,
): Promise<FoundSession | undefined> {
  return (await sessionsNamed(home, id, searchFor(agent))).find((one) => one.id === id);
}

/** A harness that takes no title at launch would list a session at the terminal by our own first line. */
export async function titleIfUntitled(
  home: Home,
  session: FoundSession,
  state: RelayState,
  attempt: Attempt,
): Promise<void> {
  const { from, leg } = attempt;
  const isUntitled =
    from === null
      ? session.title.startsWith(relayMark(state.id, attempt))
      : session.title === titleOfUntitledContinuation(from);
  if (!isUntitled) return;
  const { nameSession } = await programFor(session.harness);
  bestEffort(() => nameSession?.(session.id, titleFrom(`Leg ${leg}: ${state.start.task ?? state.id}`), home));
}

function searchFor({ harness }: Attempt['agent']): Search {
  return { harnesses: [requireHarness(harness)], warn: (): void => {} };
}

function wasSent({ stored }: FoundSession, format: TranscriptFormat, mark: string): boolean {
  const transcript = openTranscript(stored.open?.() ?? openFile(stored.location), [format]);
  let isFound = false;
  try {
    streamTurns(transcript, ({ kind, text }) => {
      isFound ||= kind === 'prompt' && text.includes(mark);
    });
  } finally {
    transcript.close();
  }
  return isFound;
}
