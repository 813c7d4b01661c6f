// All that a journal's records come to. The runner decides from this alone, so it goes on alike after a crash.
import { isDeepStrictEqual } from 'node:util';
import type { ProcessIdentity } from '../../../lib/process/identity.ts';
import type {
  Attempt,
  AttemptResult,
  Ended,
  LegOutcome,
  RelaySettings,
  Resumed,
  Started,
  TimedEvent,
  TreeState,
} from './events.ts';

export interface Run extends Attempt {
  /** The working tree when the leg began. */
  readonly tree: TreeState | null;
  process?: ProcessIdentity;
  result?: AttemptResult & { readonly endedAt: string };
}

export type EndedRun = Run & Required<Pick<Run, 'result'>>;

export interface RelayState {
  readonly id: string;
  readonly start: Started & { readonly at: string };
  settings: RelaySettings;
  runner: ProcessIdentity;
  readonly runs: Run[];
  /** The position of the agent whose turn it is, unless that one is limited. */
  position: number;
  /** The limited agents by position, each with its stated reset. */
  readonly limits: Map<number, { readonly since: string; readonly resetsAt: string | null }>;
  /** What the user said on resuming. */
  readonly notes: string[];
  /** How many of those an agent has worked on. */
  notesTaken: number;
  /** The user wants it to go on, though the last run would end it. */
  isReopened: boolean;
  waitingUntil: string | undefined;
  ending: (Ended & { readonly at: string }) | undefined;
  wasRepaired: boolean;
}

const LIMITS: readonly LegOutcome[] = ['quota', 'throttled', 'overloaded'];

export function stateAtStart(id: string, start: RelayState['start']): RelayState {
  return {
    id,
    start,
    settings: start.settings,
    runner: start.runner,
    runs: [],
    position: 0,
    limits: new Map(),
    notes: [],
    notesTaken: 0,
    isReopened: false,
    waitingUntil: undefined,
    ending: undefined,
    wasRepaired: false,
  };
}

/** Any record may be missing from a repaired journal, so none relies on the one before it. */
export function applyEvent(state: RelayState, event: TimedEvent): void {
  state.waitingUntil = event.type === 'waiting' ? event.until : undefined;
  if (event.type === 'resumed') resume(state, event);
  else if (event.type === 'ended') state.ending = event;
  else if (event.type === 'repaired') state.wasRepaired = true;
  else if (event.type === 'leg_started') beginRun(state, event.attempt, event.tree);
  else if (event.type === 'leg_ended') endRun(state, event.attempt, { ...event.result, endedAt: event.at });
  else if (event.type === 'agent_started') Object.assign(openRun(state) ?? {}, { process: event.process });
}

export function isLimit(outcome: LegOutcome): boolean {
  return LIMITS.includes(outcome);
}

/** The run that is under way, or was when the runner died. */
export function openRun({ runs }: RelayState): Run | undefined {
  const last = runs.at(-1);
  return last?.result ? undefined : last;
}

export function endedRuns({ runs }: RelayState): EndedRun[] {
  return runs.filter((run): run is EndedRun => run.result !== undefined);
}

/** The last run in which an agent did anything. One that met a limit at once has nothing to hand on. */
export function lastWorkingRun(state: RelayState): EndedRun | undefined {
  return endedRuns(state).findLast(({ result }) => result.handoff?.worked);
}

function resume(state: RelayState, { settings, note, runner }: Resumed): void {
  if (!isDeepStrictEqual(settings.agents, state.settings.agents)) {
    state.limits.clear();
    state.position = 0;
  }
  // The user may have bought more usage since. So each limited agent is tried again, unless the relay waits for its
  // stated reset.
  for (const [position, { resetsAt }] of state.ending?.reason === 'all_limited' ? state.limits : []) {
    if (resetsAt === null || !settings.wait) state.limits.delete(position);
  }
  if (state.ending?.reason === 'all_limited') state.position = 0;
  if (note !== null) state.notes.push(note);
  state.isReopened ||= state.ending !== undefined || note !== null;
  Object.assign(state, { settings, runner, ending: undefined });
}

function beginRun(state: RelayState, attempt: Attempt, tree: TreeState | null): Run {
  const run = { ...attempt, tree };
  state.runs.push(run);
  state.limits.delete(attempt.position);
  Object.assign(state, { position: attempt.position, isReopened: false, ending: undefined });
  return run;
}

function endRun(state: RelayState, attempt: Attempt, result: EndedRun['result']): void {
  const open = openRun(state);
  const run = open?.leg === attempt.leg && open.attempt === attempt.attempt ? open : beginRun(state, attempt, null);
  run.result = result;
  // A fault that ended the relay before this was known is no ending that the user wants to go on from.
  state.ending = undefined;
  if (result.handoff?.worked) state.notesTaken = state.notes.length;
  if (!isLimit(result.outcome) || result.retryAt !== null) return;
  const { endedAt: since, resetsAt } = result;
  for (const [position, agent] of state.settings.agents.entries()) {
    // An agent that stands twice in the list gets a second try, but not before its stated reset.
    const isBarred = position === run.position || (resetsAt !== null && isDeepStrictEqual(agent, run.agent));
    if (isBarred) state.limits.set(position, { since, resetsAt });
  }
}
