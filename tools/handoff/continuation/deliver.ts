import type { NativeSession } from '../../harnesses/contract/program.ts';
import { commandToOpen, pasteableCommand } from '../../harnesses/launch/pasteable-command.ts';
import { type LaunchPlan, planHeadless, planInteractive } from '../../harnesses/launch/plan.ts';
import { isInstalled, requireStartable, runOnTerminal } from '../../harnesses/launch/run.ts';
import { type HeadlessTask, runHeadless } from '../../harnesses/launch/run-headless.ts';
import { isNotWritable, KitError, messageOf } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { shellExitCode } from '../../lib/process/run.ts';
import { CARRY_ON } from './marker.ts';
import { watchForSession } from './new-session.ts';
import {
  type Delivery,
  headlessTask,
  nativeSession,
  planStart,
  promptFolder,
  requireNativeWriter,
  savePlan,
} from './start.ts';

export const HEADLESS_TIMEOUT_MS = 6 * 60 * 60_000;
const UNWRITTEN_ID = 'NEW_SESSION_ID';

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

  const plan = await savePlan(home, delivery, planStart, warn);
  if (mode === 'command') return { sessionId: plan.sessionId, command: pasteableCommand(plan) };
  const findSession = await watchForSession(home, delivery, plan.sessionId);
  const exitCode = shellExitCode(await runOnTerminal(plan));
  const sessionId = await findSession();
  return { sessionId, command: sessionId && (await openingCommand(delivery, sessionId)), exitCode };
}

/** What `deliver` would write and run. */
export async function rehearse(home: Home, delivery: Delivery, { mode, native }: DeliveryOptions): Promise<Rehearsal> {
  const scratch = promptFolder(home, delivery);
  if (native) {
    await requireNativeWriter(delivery.harness);
    return { plan: await planResume(delivery, mode, UNWRITTEN_ID, scratch), session: nativeSession(home, delivery) };
  }
  if (mode === 'headless')
    return { plan: await planHeadless(delivery.harness, { ...headlessTask(delivery), scratch }) };
  return { plan: await planStart(delivery, scratch) };
}

async function deliverNative(home: Home, delivery: Delivery, mode: Mode): Promise<Delivered> {
  const { harness, request } = delivery;
  // Whatever the harness would refuse is refused before there is a session.
  await planResume(delivery, mode, UNWRITTEN_ID, request.surroundings.cwd);
  const sessionId = await writeNative(home, delivery);
  try {
    if (mode === 'headless') return await runUnattended(delivery, resumeTask(delivery, sessionId));
    const plan = await planResume(delivery, mode, sessionId, request.surroundings.cwd);
    const command = pasteableCommand(plan);
    if (mode === 'command') return { sessionId, command };
    return { sessionId, command, exitCode: shellExitCode(await runOnTerminal(plan)) };
  } catch (error) {
    const isExplained = error instanceof KitError && error.details.sessionId !== undefined;
    throw isExplained ? error : await failure(delivery, `${harness.title} failed: ${messageOf(error)}`, sessionId);
  }
}

async function writeNative(home: Home, delivery: Delivery): Promise<string> {
  const { harness, request } = delivery;
  const writeSession = await requireNativeWriter(harness);
  try {
    return (await writeSession(nativeSession(home, delivery), request.surroundings)).sessionId;
  } catch (error) {
    if (!isNotWritable(error)) throw error;
    const cure = 'Run this outside the sandbox, or leave out --native to send the brief.';
    throw new KitError('io', `No ${harness.title} session was written. ${messageOf(error)} ${cure}`);
  }
}

function planResume(delivery: Delivery, mode: Mode, sessionId: string, scratch: string): Promise<LaunchPlan> {
  const { harness, request } = delivery;
  return mode === 'headless'
    ? planHeadless(harness, { ...resumeTask(delivery, sessionId), scratch })
    : planInteractive(harness, { ...request, title: undefined, resume: sessionId, scratch });
}

function resumeTask({ request }: Delivery, sessionId: string): HeadlessTask {
  return { ...request, title: undefined, resume: sessionId, prompt: CARRY_ON, access: 'write' };
}

async function runUnattended(delivery: Delivery, task: HeadlessTask): Promise<Delivered> {
  const outcome = await runHeadless(delivery.harness, task, { timeoutMs: HEADLESS_TIMEOUT_MS });
  const sessionId = task.resume ?? outcome.sessionId;
  if (!outcome.ok) throw await failure(delivery, `${delivery.harness.title} failed: ${outcome.error}`, sessionId);
  return { sessionId, command: sessionId && (await openingCommand(delivery, sessionId)), text: outcome.text };
}

async function failure(delivery: Delivery, cause: string, sessionId: string | undefined): Promise<KitError> {
  if (sessionId === undefined) return new KitError('io', cause);
  const command = await openingCommand(delivery, sessionId);
  const cure = `The session ${sessionId} exists, so do not continue again. Open it with:\n${command}`;
  return new KitError('io', `${cause}\n${cure}`, { sessionId, command });
}

/** A harness may take an effort headless that it refuses at the terminal. The session must open all the same. */
function openingCommand({ harness, request }: Delivery, sessionId: string): Promise<string> {
  const { surroundings, model, effort } = request;
  return commandToOpen(harness, sessionId, { surroundings, model, effort }).catch(() =>
    commandToOpen(harness, sessionId, { surroundings, model }),
  );
}
