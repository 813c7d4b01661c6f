import path from 'node:path';
import { canLaunch, type Harness } from '../../harnesses/contract/harness.ts';
import type { HarnessProgram, NativeSession, SessionRequest } from '../../harnesses/contract/program.ts';
import { type LaunchPlan, planInteractive, programFor } from '../../harnesses/launch/plan.ts';
import { writeLaunchFiles } from '../../harnesses/launch/run.ts';
import type { HeadlessTask } from '../../harnesses/launch/run-headless.ts';
import { makeScratchFolder } from '../../harnesses/launch/scratch-folder.ts';
import { KitError, messageOf } from '../../lib/errors/errors.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { promptsFolder } from '../store/layout.ts';
import { markerLine } from './marker.ts';
import { nativeMessages } from './native-history.ts';
import type { Continuation } from './prepare.ts';
import { renderPrompt, supplement } from './prompt.ts';
import { isUnusableStore } from './refresh.ts';

const TITLE_PREFIX = 'Continuation: ';

export interface Target {
  readonly harness: Harness;
  readonly model?: string;
  readonly effort?: string;
  readonly note?: string;
  readonly extraArgs?: readonly string[];
}

/** A continuation made out for one harness. Nothing has been written or started yet. */
export interface Delivery {
  readonly harness: Harness;
  readonly request: Omit<SessionRequest, 'scratch'> & { readonly title: string };
  readonly prompt: string;
  readonly note: string | undefined;
  readonly continuation: Continuation;
}

/** Within one harness the model and the effort default to the source's. What cannot be kept is a warning. */
export async function address(
  home: Home,
  continuation: Continuation,
  target: Target,
  warn: (message: string) => void,
): Promise<Delivery> {
  const { harness, note, extraArgs } = target;
  const { payload, cwd } = continuation;
  const program = await programOfTarget(target);
  const inherit = async (key: 'model' | 'effort'): Promise<string | undefined> => {
    const sources = program && payload.harness === harness.name ? (payload[key] ?? undefined) : undefined;
    if (sources === undefined) return undefined;
    try {
      await programFor(harness, { [key]: sources });
      return sources;
    } catch (error) {
      warn(`The source's ${key} is not carried over: ${messageOf(error)}`);
      return undefined;
    }
  };
  const surroundings = { cwd, env: home.env, platform: home.platform };
  const model = target.model ?? (await inherit('model'));
  const effort = target.effort ?? (await inherit('effort'));
  const title = continuationTitle(payload);
  const prompt = renderPrompt(home, continuation, {
    note,
    neutralise: (text) => program?.neutralise(text, surroundings) ?? text,
  });
  return { harness, request: { surroundings, model, effort, title, extraArgs }, prompt, note, continuation };
}

export function continuationTitle({ title }: Continuation['payload']): string {
  return title.startsWith(TITLE_PREFIX) ? title : TITLE_PREFIX + title;
}

/** Absent for a harness that cannot be launched. That takes the prompt alone, so any other choice is refused. */
export async function programOfTarget(target: Target): Promise<HarnessProgram | undefined> {
  const { harness, model, effort, extraArgs = [] } = target;
  if (canLaunch(harness)) return programFor(harness, { model, effort });
  if (model === undefined && effort === undefined && extraArgs.length === 0) return undefined;
  throw new KitError(
    'usage',
    `${harness.title} cannot be started from here, so it takes no model, effort or arguments.`,
  );
}

export function headlessTask({ request, prompt }: Delivery): HeadlessTask {
  return { ...request, prompt, access: 'write' };
}

export function planStart(delivery: Delivery, scratch: string): Promise<LaunchPlan> {
  const { harness, request, prompt, continuation } = delivery;
  return planInteractive(harness, { ...request, scratch, prompt, preface: markerLine(continuation.origin) });
}

/** Makes a plan and saves its files, which must outlive us: the command may be pasted much later. */
export async function savePlan<Plan extends Pick<LaunchPlan, 'files'>>(
  home: Home,
  delivery: Delivery,
  planIn: (delivery: Delivery, folder: string) => Promise<Plan>,
  warn: (message: string) => void,
): Promise<Plan> {
  const plan = await planIn(delivery, promptFolder(home, delivery));
  try {
    makeStoreFolder(home);
    writeLaunchFiles(plan);
    return plan;
  } catch (error) {
    if (!isUnusableStore(error, home)) throw error;
    const scratch = makeScratchFolder(home);
    warn(`The store is not writable, so the prompt is kept in ${scratch}.`);
    const spare = await planIn(delivery, scratch);
    writeLaunchFiles(spare);
    return spare;
  }
}

export function promptFolder(home: Home, { prompt, continuation }: Delivery): string {
  return path.join(promptsFolder(home, continuation.origin.id), sha256(prompt).slice(0, 12));
}

export function nativeSession(home: Home, { request, continuation, note }: Delivery): NativeSession {
  const messages = nativeMessages(
    renderPrompt(home, continuation),
    continuation.recent?.turns ?? [],
    supplement(note).trim(),
  );
  return { cwd: continuation.cwd, title: request.title, model: request.model, messages };
}

export async function requireNativeWriter(harness: Harness): Promise<NonNullable<HarnessProgram['writeSession']>> {
  const writeSession = (await harness.program?.())?.writeSession;
  if (writeSession) return writeSession;
  throw new KitError('usage', `${harness.title} cannot take a native session. Leave out --native to send the brief.`);
}
