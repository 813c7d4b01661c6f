import { isInstalled, requireStartable, runOnTerminal } from '../../harnesses/launch.ts';
import { type LaunchPlan, planHeadless, planInteractive } from '../../harnesses/launch-plan.ts';
import { commandToOpen, pasteableCommand } from '../../harnesses/pasteable-command.ts';
import type { NativeSession } from '../../harnesses/program.ts';
import { type HeadlessTask, runHeadless } from '../../harnesses/run-headless.ts';
import { KitError, messageOf } from '../../lib/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { shellExitCode } from '../../lib/process/run.ts';
import {
  type Delivery,
  headlessTask,
  nativeSession,
  planStart,
  promptFolder,
  readyStart,
  requireNativeWriter,
} from './start.ts';

const HEADLESS_TIMEOUT_MS = 6 * 60 * 60_000;
const CARRY_ON = 'Carry on with the work from where it stopped.';

/** `terminal` hands our terminal over; `command` only makes the line to paste; `headless` runs one unattended turn. */
export type Mode = 'terminal' | 'command' | 'headless';

export interface DeliveryOptions {
  readonly mode: Mode;
  readonly native: boolean;
  warn(message: string): void;
}

export interface Delivered {
  /** Absent where the harness picks the id once it runs. */
  readonly sessionId?: string;
  /** Starts the session or, where it exists, opens it. */
  readonly command?: string;
  /** The reply of a headless run. */
  readonly text?: string;
  readonly exitCode?: number;
}

export interface Rehearsal {
  readonly plan: LaunchPlan;
  readonly session?: NativeSession;
}

/** A failure once the session exists names it in `sessionId` and `command`, so that a retry need not make a second. */
export async function deliver(
  home: Home,
  delivery: Delivery,
  { mode, native, warn }: DeliveryOptions,
): Promise<Delivered> {
  const { harness, request } = delivery;
  if (mode !== 'command') requireStartable(harness, request.surroundings);
  else if (!isInstalled(harness, request.surroundings)) warn(`There is no "${harness.command}" on this PATH.`);
  if (native) return deliverNative(home, delivery, mode);
  if (mode === 'headless') return runUnattended(delivery, headlessTask(delivery));

  const plan = await readyStart(home, delivery, warn);
  if (mode === 'command') return { sessionId: plan.sessionId, command: pasteableCommand(plan) };
  return { sessionId: plan.sessionId, exitCode: shellExitCode(await runOnTerminal(plan)) };
}

/** What `deliver` would write and run. */
export async function rehearse(home: Home, delivery: Delivery, { mode, native }: DeliveryOptions): Promise<Rehearsal> {
  const { harness, request } = delivery;
  const scratch = promptFolder(home, delivery);
  if (!native) {
    return {
      plan: await (mode === 'headless'
        ? planHeadless(harness, { ...headlessTask(delivery), scratch })
        : planStart(home, delivery)),
    };
  }
  await requireNativeWriter(harness);
  const resumed = { ...request, title: undefined, scratch, resume: 'NEW_SESSION_ID' };
  const plan =
    mode === 'headless'
      ? planHeadless(harness, { ...resumed, prompt: CARRY_ON, access: 'write' })
      : planInteractive(harness, resumed);
  return { plan: await plan, session: nativeSession(home, delivery) };
}

async function deliverNative(home: Home, delivery: Delivery, mode: Mode): Promise<Delivered> {
  const { harness, request } = delivery;
  const writeSession = await requireNativeWriter(harness);
  const { sessionId } = writeSession(nativeSession(home, delivery), request.surroundings);
  const resumed = { ...request, title: undefined, resume: sessionId };
  try {
    if (mode === 'headless') return await runUnattended(delivery, { ...resumed, prompt: CARRY_ON, access: 'write' });
    const plan = await planInteractive(harness, { ...resumed, scratch: request.surroundings.cwd });
    const command = pasteableCommand(plan);
    return mode === 'command'
      ? { sessionId, command }
      : { sessionId, command, exitCode: shellExitCode(await runOnTerminal(plan)) };
  } catch (error) {
    const isExplained = error instanceof KitError && error.details.sessionId !== undefined;
    throw isExplained ? error : await failure(delivery, messageOf(error), sessionId);
  }
}

async function runUnattended(delivery: Delivery, task: HeadlessTask): Promise<Delivered> {
  const outcome = await runHeadless(delivery.harness, task, { timeoutMs: HEADLESS_TIMEOUT_MS });
  const sessionId = task.resume ?? outcome.sessionId;
  if (!outcome.ok) throw await failure(delivery, `${delivery.harness.title} failed: ${outcome.error}`, sessionId);
  return { sessionId, command: await openingCommand(delivery, sessionId), text: outcome.text };
}

async function failure(delivery: Delivery, cause: string, sessionId: string | undefined): Promise<KitError> {
  if (sessionId === undefined) return new KitError('io', cause);
  const command = await openingCommand(delivery, sessionId);
  const cure = `The session ${sessionId} exists, so do not continue again.${command ? ` Open it with:\n${command}` : ''}`;
  return new KitError('io', `${cause}\n${cure}`, { sessionId, command });
}

async function openingCommand(
  { harness, request }: Delivery,
  sessionId: string | undefined,
): Promise<string | undefined> {
  const { surroundings, model, effort } = request;
  return sessionId && commandToOpen(harness, sessionId, { surroundings, model, effort });
}
