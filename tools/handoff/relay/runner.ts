// Runs a relay to its end. Each step is in the journal before it is taken.
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { HarnessProgram } from '../../harnesses/contract/program.ts';
import { requireHarness } from '../../harnesses/index.ts';
import { programFor } from '../../harnesses/launch/plan.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { identifyProcess } from '../../lib/process/identity.ts';
import { onStopSignal } from '../../lib/process/stop-signals.ts';
import { agentName } from './agents.ts';
import type { Attempt, AttemptResult, Ended } from './journal/events.ts';
import type { Journal } from './journal/journal.ts';
import { lastWorkingRun, type RelayState, type Run } from './journal/state.ts';
import { concludeRun } from './leg/conclude.ts';
import { type Launching, launchAgent, type Report } from './leg/launch.ts';
import { messageFor } from './leg/message.ts';
import { findLegSession, sessionWithId, titleIfUntitled } from './leg/session.ts';
import { readTreeState } from './leg/tree-state.ts';
import { ended, type NextRun, nextStep } from './next-step.ts';
import { describeChanges, describeOutcome, duration, localTime, REASON_PHRASES } from './wording.ts';

/** Timers stand still while a laptop sleeps, so a long wait looks at the clock this often. */
const CLOCK_CHECK_MS = 30_000;

/** How a relay reaches the person who started it. */
export interface Audience {
  say(line: string): void;
  warn(message: string): void;
  /** Shows that time is passing until the work is done. */
  during<T>(activity: string, work: Promise<T>): Promise<T>;
  /** Asked only at a terminal. False to stop. */
  agrees(question: string): boolean;
}

/** `home.cwd` is the relay's folder. A foreseen failure is an ending like any other. */
export async function runRelay(home: Home, journal: Journal, audience: Audience): Promise<void> {
  const { state } = journal;
  const runsBefore = state.runs.length;
  const advance = async (): Promise<Ended | undefined> => {
    const step = nextStep(state, Date.now());
    if (step.type === 'ended') return step;
    const { agent, reason } = step.run;
    const mustAsk = !state.settings.headless && state.runs.length > runsBefore;
    if (mustAsk && !audience.agrees(`Next, ${agentName(agent)} ${REASON_PHRASES[reason]}.`)) {
      return ended('interrupted', 'You chose not to go on.');
    }
    if (!(await waitFor(step.run, journal, audience))) return ended('interrupted', 'It was stopped while it waited.');
    const { outcome, message } = await takeRun(home, journal, step.run, audience);
    return outcome === 'interrupted' ? ended('interrupted', message) : undefined;
  };
  while (!state.ending) {
    const ending = await advance().catch((error: unknown) => {
      const fault = asKitError(error);
      if (!fault) throw error;
      return ended('failed', fault.message);
    });
    if (ending) journal.commit(ending);
  }
}

/** All that a run is started with. Nothing is started, and the journal is not written. */
export async function prepareRun(
  home: Home,
  state: RelayState,
  next: NextRun,
  warn: Audience['warn'],
): Promise<Launching> {
  const { notBefore: _, ...planned } = next;
  const program = await programFor(requireHarness(next.agent.harness));
  const own = sessionToResume(state, next, program);
  // A relay may be resumed after the harness has deleted the session. Its handoff is still there.
  const resumes = own !== null && (await sessionWithId(home, next.agent, own)) ? own : null;
  const attempt = { ...planned, resumes, startedAt: new Date().toISOString() };
  return { home, state, attempt, message: await messageFor(home, state, attempt, program, warn) };
}

/** Seals what the run left, and journals how it ended. There is no report of one that a crash cut off. */
export async function closeRun(
  home: Home,
  journal: Journal,
  run: Run,
  { say, warn }: Audience,
  report?: Report,
): Promise<AttemptResult> {
  const { state } = journal;
  const session = await findLegSession(home, state.id, run, report?.mode === 'headless' ? report.sessionId : undefined);
  const result = await concludeRun(home, state, run, { session, report, warn });
  journal.commit({ type: 'leg_ended', attempt: attemptOf(run), result });
  if (session) await titleIfUntitled(home, session, state, run);
  say(`Leg ${run.leg}: ${describeOutcome(result)}; ${describeChanges(result.changes)}.`);
  for (const { message } of result.gate?.reasons ?? []) say(`  - ${message}`);
  if (!result.handoff && result.changes.files.length > 0) {
    warn(`${agentName(run.agent)} left no session that can be read, so only its changes can be handed on.`);
  }
  return result;
}

async function takeRun(home: Home, journal: Journal, next: NextRun, audience: Audience): Promise<AttemptResult> {
  const { state } = journal;
  const launching = await prepareRun(home, state, next, audience.warn);
  const { attempt } = launching;
  const tree = attempt.attempt > 1 ? (state.runs.at(-1)?.tree ?? null) : readTreeState(home);
  journal.commit({ type: 'leg_started', attempt, tree });
  const subject = `Leg ${attempt.leg}: ${agentName(attempt.agent)}`;
  audience.say(`${subject} ${attempt.attempt > 1 ? 'tries again' : REASON_PHRASES[attempt.reason]}.`);

  const running = launchAgent(launching, {
    onStart: (pid) => journal.commit({ type: 'agent_started', process: identifyProcess(pid) }),
    askToPaste: (line) =>
      audience.agrees(`It cannot be started with a message. Copy this line, and send it there:\n${line}\n`),
  });
  const report = await (state.settings.headless ? audience.during(`${subject} is at work`, running) : running);
  return closeRun(home, journal, { ...attempt, tree }, audience, report);
}

/** An agent keeps its own session where it can, since a brief holds less. One that was cut off or is full is no use. */
function sessionToResume(state: RelayState, { agent }: NextRun, program: HarnessProgram): string | null {
  const last = lastWorkingRun(state);
  if (!last || !state.settings.headless || program.resumesOnlyAtTerminal) return null;
  const runsSince = state.runs.slice(state.runs.indexOf(last));
  const isSpoilt = runsSince.some(
    ({ result }) => !result || ['context', 'failed', 'interrupted'].includes(result.outcome),
  );

  return isDeepStrictEqual(last.agent, agent) && !isSpoilt ? (last.result.handoff?.sessionId ?? null) : null;
}

/** False if a signal cut the wait short. */
async function waitFor({ notBefore, agent }: NextRun, journal: Journal, audience: Audience): Promise<boolean> {
  if (notBefore <= Date.now()) return true;
  const stopping = new AbortController();
  const releaseSignals = onStopSignal(() => stopping.abort());
  const untilThen = async (): Promise<void> => {
    while (Date.now() < notBefore && !stopping.signal.aborted) {
      const pause = Math.min(notBefore - Date.now(), CLOCK_CHECK_MS);
      await sleep(pause, undefined, { signal: stopping.signal }).catch(() => {});
    }
  };
  try {
    journal.commit({ type: 'waiting', until: new Date(notBefore).toISOString() });
    audience.say(`Waiting ${duration(notBefore - Date.now())} for ${agentName(agent)}, until ${localTime(notBefore)}.`);
    await audience.during('Waiting', untilThen());
    return !stopping.signal.aborted;
  } finally {
    releaseSignals();
  }
}

function attemptOf({ tree: _tree, process: _process, result: _result, ...attempt }: Run): Attempt {
  return attempt;
}
