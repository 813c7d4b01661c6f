import path from 'node:path';
import type { SessionRequest } from '../../../harnesses/contract/program.ts';
import { requireHarness } from '../../../harnesses/index.ts';
import { type LaunchPlan, planHeadless, planInteractive, programFor } from '../../../harnesses/launch/plan.ts';
import { PROMPT_FILE, pointerTo } from '../../../harnesses/launch/prompt-file.ts';
import { runPlan } from '../../../harnesses/launch/run.ts';
import { type HeadlessResult, type HeadlessTask, runHeadless } from '../../../harnesses/launch/run-headless.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import type { RunResult } from '../../../lib/process/run.ts';
import { HEADLESS_TIMEOUT_MS } from '../../continuation/deliver.ts';
import type { Attempt } from '../journal/events.ts';
import { relayFolder } from '../journal/journal.ts';
import type { RelayState } from '../journal/state.ts';
import type { Message } from './message.ts';

/** Set for every agent of a relay, to the relay's id. It finds the processes that outlive a killed runner. */
export const RELAY_VARIABLE = 'HANDOFF_RELAY';

/** What the harness itself told of a run. One at the terminal tells no more than its exit code. */
export type Report =
  | ({ readonly mode: 'headless' } & HeadlessResult)
  | ({ readonly mode: 'terminal' } & Pick<RunResult, 'exitCode' | 'stoppedBy'>);

export interface Launching {
  readonly home: Home;
  readonly state: RelayState;
  readonly attempt: Attempt;
  readonly message: Message;
}

export interface LaunchControls {
  onStart(pid: number): void;
  /** For a harness that cannot be started with a message. */
  askToPaste(line: string): void;
}

export async function launchAgent(launching: Launching, { onStart, askToPaste }: LaunchControls): Promise<Report> {
  if (launching.state.settings.headless) {
    const harness = requireHarness(launching.attempt.agent.harness);
    const result = await runHeadless(harness, headlessTask(launching), { timeoutMs: HEADLESS_TIMEOUT_MS, onStart });
    return { mode: 'headless', ...result };
  }
  const { toPaste, ...plan } = await planLaunch(launching);
  if (toPaste !== undefined) askToPaste(toPaste);
  const { exitCode, stoppedBy } = await runPlan(plan, { inherit: 'terminal', onStart });
  return { mode: 'terminal', exitCode, stoppedBy };
}

/** A terminal session's prompt stays in the relay's folder, since its handoff reads it from there. */
export async function planLaunch(launching: Launching): Promise<LaunchPlan & { readonly toPaste?: string }> {
  const { home, state, attempt, message } = launching;
  const harness = requireHarness(attempt.agent.harness);
  const scratch = path.join(relayFolder(home, state.id), `leg-${attempt.leg}`);
  if (state.settings.headless) return planHeadless(harness, { ...headlessTask(launching), scratch });
  const request = { ...sessionRequest(launching), scratch };
  if (!(await programFor(harness)).takesNoFirstMessage) return planInteractive(harness, { ...request, ...message });
  const plan = await planInteractive(harness, request);
  const file = path.join(scratch, PROMPT_FILE);
  const { prompt, preface } = message;
  return { ...plan, prompt, files: { ...plan.files, [file]: prompt }, toPaste: pointerTo(file, preface) };
}

/** The agent has the rights that the user's own settings give it, unless the user has asked for more. */
function headlessTask(launching: Launching): HeadlessTask {
  const access = launching.state.settings.allowEdits ? 'write' : 'default';
  return { ...sessionRequest(launching), prompt: launching.message.prompt, access };
}

function sessionRequest({ home, state, attempt, message }: Launching): Omit<SessionRequest, 'scratch'> {
  return {
    surroundings: { cwd: home.cwd, env: { ...home.env, [RELAY_VARIABLE]: state.id }, platform: home.platform },
    model: attempt.agent.model ?? undefined,
    resume: attempt.resumes ?? undefined,
    title: message.title,
  };
}
