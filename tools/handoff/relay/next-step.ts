// The relay's rules: given what has happened, who goes on, when, and why, or else how it ends.
import { isDeepStrictEqual } from 'node:util';
import { count } from '../../lib/text/wording.ts';
import { agentName } from './agents.ts';
import type { Attempt, Changes, Ended, EndReason, LegReason } from './journal/events.ts';
import { type EndedRun, endedRuns, isLimit, lastWorkingRun, type RelayState } from './journal/state.ts';
import { localTime } from './wording.ts';

/** A harness rounds its reset down to the minute, so one that has already come is given a little longer. */
const AFTER_A_PAST_RESET_MS = 30_000;
const AFTER_A_RESET_MS = 1_000;

export interface NextRun extends Omit<Attempt, 'startedAt' | 'resumes'> {
  /** Epoch milliseconds. */
  readonly notBefore: number;
}

export type Step = Ended | { readonly type: 'run'; readonly run: NextRun };

export function nextStep(state: RelayState, now: number): Step {
  const { agents, maxLegs, wait } = state.settings;
  const last = endedRuns(state).at(-1);
  const ending = last && !state.isReopened ? endingAfter(last, state) : undefined;
  if (ending) return ending;

  const from = lastWorkingRun(state)?.result.handoff?.id ?? state.start.from?.id ?? null;
  if (last?.result.retryAt && isDeepStrictEqual(last.agent, agents[last.position])) {
    const { leg, attempt, position, agent, reason, result } = last;
    const notBefore = Date.parse(result.retryAt ?? '');
    return { type: 'run', run: { leg, attempt: attempt + 1, position, agent, reason, from, notBefore } };
  }

  const leg = (state.runs.at(-1)?.leg ?? 0) + 1;
  if (leg > maxLegs) return ended('max_legs', `The work is not done after ${count(leg - 1, 'leg')}.`);
  const inTurn = agents.map((agent, position) => ({ agent, position, notBefore: freeAt(state, position) }));
  inTurn.push(...inTurn.splice(0, state.position));
  const earliest = inTurn.filter(({ notBefore }) => notBefore < Infinity).sort((a, b) => a.notBefore - b.notBefore)[0];
  const next = inTurn.find(({ notBefore }) => notBefore <= now) ?? (wait ? earliest : undefined);
  if (next) return { type: 'run', run: { ...next, leg, attempt: 1, reason: reasonAfter(last, next), from } };
  const reset = earliest && state.limits.get(earliest.position)?.resetsAt;
  const when = reset
    ? `The earliest reset is ${agentName(earliest.agent)}'s, at ${localTime(reset)}.`
    : 'None stated a reset.';
  return ended('all_limited', `Every agent is at its limit. ${when}`);
}

export function ended(reason: EndReason, message: string): Ended {
  return { type: 'ended', reason, message };
}

export function isUnchanged({ files, committed }: Changes): boolean {
  return files.length === 0 && !committed;
}

function endingAfter({ agent, reason, result }: EndedRun, { settings }: RelayState): Ended | undefined {
  const name = agentName(agent);
  const { outcome, gate, changes } = result;
  if (outcome === 'failed') return ended('failed', `${name} failed.`);
  if (outcome === 'question') return ended('question', `${name} has a question for you.`);
  if (outcome === 'refused') return ended('refused', `${name} tried to edit, but no edit went through.`);
  if (outcome === 'context' && reason === 'context' && isUnchanged(changes)) {
    return ended('no_progress', `${name} filled a fresh context without changing anything.`);
  }
  if (outcome !== 'finished') return undefined;
  if (!settings.untilGate) return ended('done', `${name} says that it is done.`);
  if (!gate) return ended('failed', `${name} says that it is done, but left no session for the gate to check.`);
  if (gate.ok) return ended('gate_passed', `${name} says that it is done, and the gate agrees.`);
  const isStuck = reason === 'gate' && isUnchanged(changes);
  return isStuck
    ? ended('no_progress', `${name} was sent back and changed nothing, and the gate still disagrees.`)
    : undefined;
}

/** Epoch milliseconds. Never, for an agent whose limit has no stated end. */
function freeAt({ limits }: RelayState, position: number): number {
  const limit = limits.get(position);
  if (!limit) return 0;
  if (limit.resetsAt === null) return Infinity;
  const [since, reset] = [Date.parse(limit.since), Date.parse(limit.resetsAt)];
  return reset > since ? reset + AFTER_A_RESET_MS : since + AFTER_A_PAST_RESET_MS;
}

function reasonAfter(last: EndedRun | undefined, { agent }: Pick<Attempt, 'agent'>): LegReason {
  if (!last) return 'start';
  const { outcome, gate } = last.result;
  if (isLimit(outcome)) return isDeepStrictEqual(agent, last.agent) ? 'reset' : 'limit';
  if (outcome === 'context') return 'context';
  return gate?.ok === false ? 'gate' : 'resume';
}
