// The ways into a relay: start one, rehearse its first leg, or resume it.
import path from 'node:path';
import type { LaunchPlan } from '../../harnesses/launch/plan.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { identifyProcess } from '../../lib/process/identity.ts';
import { prepareContinuation, requireFolder } from '../continuation/prepare.ts';
import { checkNote } from '../continuation/prompt.ts';
import { findSubject } from '../continuation/refresh.ts';
import { agentName, requireAgents } from './agents.ts';
import type { RelaySettings, Started } from './journal/events.ts';
import { Journal } from './journal/journal.ts';
import { newRelayId } from './journal/locate.ts';
import { holdingRelay, holdingWorkplace } from './journal/locks.ts';
import { openRun, type RelayState, stateAtStart } from './journal/state.ts';
import { observedChecks } from './leg/conclude.ts';
import { planLaunch } from './leg/launch.ts';
import { readTreeState } from './leg/tree-state.ts';
import { nextStep } from './next-step.ts';
import { statusOf } from './relay.ts';
import { type Audience, closeRun, prepareRun, runRelay } from './runner.ts';
import { endSurvivors, requireNoOtherWriter } from './survivors.ts';

export interface RelayRequest {
  /** The user's words, redacted, or the session or handoff to go on from. */
  readonly origin: { readonly task: string } | { readonly from: string };
  /** Where the work is done, in place of our folder or the session's own. */
  readonly cwd?: string;
  readonly settings: RelaySettings;
}

export interface Resumption {
  /** Gives the settings to go on with. It may throw. */
  revise(settings: RelaySettings): RelaySettings;
  readonly note: string | null;
}

export async function startRelay(home: Home, request: RelayRequest, audience: Audience): Promise<RelayState> {
  const started = await startOf(home, request, audience.warn);
  const there = { ...home, cwd: started.cwd };
  const id = newRelayId();
  return holdingRelay(there, id, () =>
    holdingWorkplace(there, async () => {
      requireNoOtherWriter(there, id);
      const journal = Journal.create(there, id, { ...started, tree: readTreeState(there) });
      audience.say(`${id} in ${there.cwd}: ${request.settings.agents.map(agentName).join(', then ')}.`);
      await runRelay(there, journal, audience);
      return journal.state;
    }),
  );
}

/** How the first leg would be started. */
export async function rehearseRelay(home: Home, request: RelayRequest, warn: Audience['warn']): Promise<LaunchPlan> {
  const started = await startOf(home, request, warn);
  const state = stateAtStart(newRelayId(), { ...started, at: new Date().toISOString() });
  const step = nextStep(state, Date.now());
  if (step.type === 'ended') throw new KitError('usage', step.message);
  return planLaunch(await prepareRun({ ...home, cwd: started.cwd }, state, step.run, warn));
}

export function resumeRelay(
  home: Home,
  id: string,
  { revise, note }: Resumption,
  audience: Audience,
): Promise<RelayState> {
  return holdingRelay(home, id, () => {
    const journal = Journal.open(home, id);
    const { state } = journal;
    if (statusOf(state) === 'finished') {
      if (note === null) return state;
      throw new KitError('usage', `${id} has finished, so it takes no more words. Start another with --prompt.`);
    }
    // The notes that no agent has worked on yet are sent as one, so their total size is checked.
    checkNote([...state.notes.slice(state.notesTaken), note ?? ''].join('\n\n').trim());
    const there = { ...home, cwd: state.start.cwd };
    return holdingWorkplace(there, async () => {
      const settings = revise(state.settings);
      await requireAgents(settings.agents, there);
      requireNoOtherWriter(there, id);
      audience.say(`Resuming ${id} in ${there.cwd}.`);
      const cutOff = openRun(state);
      if (cutOff) {
        await endSurvivors(there, state, cutOff, audience.say);
        await closeRun(there, journal, cutOff, audience);
      }
      journal.commit({ type: 'resumed', settings, note, runner: identifyProcess() });
      await runRelay(there, journal, audience);
      return state;
    });
  });
}

async function startOf(
  home: Home,
  { origin, cwd: chosen, settings }: RelayRequest,
  warn: Audience['warn'],
): Promise<Started> {
  await requireAgents(settings.agents, home);
  const common = { type: 'started', settings, tree: null, runner: identifyProcess() } as const;
  if ('task' in origin)
    return { ...common, cwd: requireFolder(path.resolve(home.cwd, chosen ?? '')), task: origin.task, from: null };
  const { cwd, payload } = await prepareContinuation(home, await findSubject(home, origin.from, warn), {
    cwd: chosen,
    whenFolderIsGone(folder) {
      throw new KitError(
        'not_found',
        `The session's folder ${folder} no longer exists. Say where the work goes on with --cwd DIR.`,
      );
    },
    // The first leg reads the same handoff, and gives its warnings.
    warn: () => {},
  });
  return { ...common, cwd, task: null, from: { id: payload.id, checks: observedChecks(payload) } };
}
