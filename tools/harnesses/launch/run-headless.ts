import fs from 'node:fs';
import { unlessFaulty } from '../../lib/errors/best-effort.ts';
import type { RunOptions, StopCause } from '../../lib/process/run.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Harness } from '../contract/harness.ts';
import type { HeadlessOutcome, HeadlessRequest } from '../contract/program.ts';
import type { StoredSession } from '../contract/store.ts';
import { type LaunchPlan, planHeadless, programFor } from './plan.ts';
import { runPlan } from './run.ts';
import { makeScratchFolder } from './scratch-folder.ts';

export type HeadlessTask = Omit<HeadlessRequest, 'scratch'>;

export interface HeadlessLimits extends Pick<RunOptions, 'signal' | 'onStart'> {
  readonly timeoutMs: number;
}

/** `stoppedBy` is set where we ended the run. If it is a signal, that was meant for this process too. */
export type HeadlessResult = HeadlessOutcome & { readonly stoppedBy?: StopCause };

/**
 * Runs one unattended turn. It throws only where the harness never started. A later failure is a result, which names
 * the session if one exists, so that a retry need not make a second.
 */
export async function runHeadless(
  harness: Harness,
  task: HeadlessTask,
  limits: HeadlessLimits,
): Promise<HeadlessResult> {
  const program = await programFor(harness);
  const scratch = makeScratchFolder(task.surroundings);
  try {
    const plan = await planHeadless(harness, { ...task, scratch });
    const earlier = program.namesNoSession ? await storedSessions(plan) : undefined;
    const run = await runPlan(plan, { ...limits, input: plan.stdin });
    const outcome = program.readOutcome(run);
    const saved = earlier ? await addedSession(plan, earlier) : outcome.sessionId;
    const sessionId = task.ephemeral ? undefined : (saved ?? (await plannedSession(plan, outcome.ok)));
    const { title, resume, surroundings } = task;
    if (sessionId && title && !resume) program.nameSession?.(sessionId, oneLine(title), surroundings);

    const { stoppedBy } = run;
    if (stoppedBy) return { ok: false, sessionId, stoppedBy, error: describeStop(stoppedBy, limits.timeoutMs) };
    if (resume && sessionId && sessionId !== resume) {
      return { ok: false, sessionId, error: `It began a new session instead of resuming ${resume}.` };
    }
    // An API's refusal may quote the key that it refused.
    return outcome.ok ? { ...outcome, sessionId } : { ok: false, sessionId, error: redact(outcome.error) };
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** An id that we chose names a session only if the harness got as far as saving it. */
async function plannedSession(plan: LaunchPlan, succeeded: boolean): Promise<string | undefined> {
  const { sessionId } = plan;
  if (sessionId === undefined || succeeded) return sessionId;
  const stored = await storedSessions(plan);
  return stored?.some(({ id, location }) => id === sessionId || location.includes(sessionId)) ? sessionId : undefined;
}

/** Where another session began at the same time, neither is taken for ours. */
async function addedSession(plan: LaunchPlan, earlier: readonly StoredSession[]): Promise<string | undefined> {
  const known = new Set(earlier.map(({ location }) => location));
  const added = (await storedSessions(plan))?.filter(({ location, isSubagent }) => !isSubagent && !known.has(location));
  return added?.length === 1 ? added[0]?.id : undefined;
}

/** `undefined` where the store cannot be read. */
async function storedSessions({ harness, surroundings }: LaunchPlan): Promise<StoredSession[] | undefined> {
  const store = await harness.store();
  return unlessFaulty(() => store.list(surroundings, () => {}));
}

function describeStop(cause: StopCause, timeoutMs: number): string {
  if (cause === 'timeout') return `It did not finish in ${timeoutMs / 1000} s.`;
  return cause === 'abort' ? 'It was cancelled.' : `It was stopped by ${cause}.`;
}
