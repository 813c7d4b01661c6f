// A runner that is killed leaves its agent at work. No other may start in that folder until it has gone.
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { endTree } from '../../lib/process/end-tree.ts';
import { processState } from '../../lib/process/identity.ts';
import { markedProcesses } from '../../lib/process/marked.ts';
import { nodeOs } from '../../lib/process/slow-builtins.ts';
import { agentName } from './agents.ts';
import { storedRelays, workplaceOf } from './journal/locate.ts';
import { openRun, type RelayState, type Run } from './journal/state.ts';
import { RELAY_VARIABLE } from './leg/launch.ts';
import { findLegSession } from './leg/session.ts';

/** An agent in another container or machine cannot be asked whether it lives. Its session shows that it does. */
const UNSEEN_AGENT_QUIET_MS = 2 * 60_000;

/** Ends what is left of the run that a crash cut off. Throws where that cannot be done from here. */
export async function endSurvivors(
  home: Home,
  state: RelayState,
  run: Run,
  say: (line: string) => void,
): Promise<void> {
  const name = agentName(run.agent);
  if (processState(run.process ?? state.runner) === 'unknown') {
    const session = await findLegSession(home, state.id, run);
    if (Date.now() - (session?.stored.modifiedAt ?? 0) > UNSEEN_AGENT_QUIET_MS) return;
    const cause = `${name} was started in another container or machine, and its session was written a moment ago.`;
    throw new KitError('io', `${cause} End it there, and resume once it has been quiet for two minutes.`);
  }
  const pids = survivorsOf(state, run);
  if (pids.length === 0) return;
  // Only Linux can show that an id has not gone to another process.
  if (home.platform !== 'linux') {
    throw new KitError('io', `${name} may still be at work as process ${pids.join(', ')}. End it, then resume.`);
  }
  say(`Leg ${run.leg}: ending ${name}, which outlived the relay (process ${pids.join(', ')}).`);
  await Promise.all(pids.map((pid) => endTree(pid)));
}

/** Throws if the agent of another relay, whose runner has died, is still at work in this working tree. */
export function requireNoOtherWriter(home: Home, ownId: string): void {
  const here = workplaceOf(home);
  for (const { id, state } of storedRelays(home)) {
    const run = state && id !== ownId ? openRun(state) : undefined;
    if (!state || !run || workplaceOf({ ...home, cwd: state.start.cwd }) !== here) continue;
    const pids = survivorsOf(state, run);
    if (pids.length === 0) continue;
    const cause = `${agentName(run.agent)} of ${id} is still at work in ${here} (process ${pids.join(', ')}).`;
    throw new KitError('io', `${cause} End it, or take it over with "handoff relay --resume ${id}".`);
  }
}

function survivorsOf({ id }: RelayState, { process: agent, startedAt }: Run): number[] {
  const isOfThisBoot = Date.parse(startedAt) > Date.now() - nodeOs().uptime() * 1000;
  const recorded = agent && isOfThisBoot && processState(agent) === 'running' ? [agent.pid] : [];
  return [...new Set([...recorded, ...markedProcesses(RELAY_VARIABLE, id)])];
}
