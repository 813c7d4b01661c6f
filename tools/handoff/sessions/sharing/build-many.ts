// A first capture has hundreds of sessions to build, so it shares them out among processes, one for each core.
import { groupBy } from '../../../lib/collections/group-by.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { nodeOs } from '../../../lib/process/slow-builtins.ts';
import { obeyStopSignal } from '../../../lib/process/stop-signals.ts';
import { buildSession } from '../build-session.ts';
import type { FoundSession } from '../discover.ts';
import { attemptBuild, type OnAttempt } from './attempt.ts';
import { buildElsewhere } from './build-elsewhere.ts';

/** With fewer, a process would spend more on warming up than it saves. */
const MIN_SESSIONS_PER_PROCESS = 16;
/** Each may take over 100 MiB. */
const MAX_PROCESSES = 8;

/** Tells what became of each session as soon as that is known, in any order. One that fails does not stop the others. */
export async function buildMany(home: Home, sessions: readonly FoundSession[], onAttempt: OnAttempt): Promise<void> {
  const shares = sharesOf(sessions);
  const signals = await Promise.all(shares.map((share) => buildElsewhere(home, share, onAttempt)));
  const signal = signals.find((received) => received !== undefined);
  if (signal) obeyStopSignal(signal);

  const shared = new Set(shares.flat());
  for (const session of sessions) {
    if (!shared.has(session)) onAttempt(session, await attemptBuild(() => buildSession(home, session)));
  }
}

/**
 * Sessions that share an id are given to no other process. The first to be built keeps the plain id, so their order
 * must be fixed.
 */
function sharesOf(sessions: readonly FoundSession[]): FoundSession[][] {
  const free = sessions.filter(({ hasNamesake }) => !hasNamesake);
  const worthwhile = Math.min(Math.floor(free.length / MIN_SESSIONS_PER_PROCESS), MAX_PROCESSES);
  const count = worthwhile < 2 ? 0 : Math.min(worthwhile, usableCores());
  if (count < 2) return [];
  const shares = groupBy(free.entries(), ([index]) => index % count);
  return [...shares.values()].map((share) => share.map(([, session]) => session));
}

/** A container may be held to fewer cores than the machine has. Before 18.14, Node tells only the machine's. */
function usableCores(): number {
  return nodeOs().availableParallelism?.() ?? nodeOs().cpus().length;
}
