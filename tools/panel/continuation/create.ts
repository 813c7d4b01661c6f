// The parts of a continuation that read a whole session or write one.
import { type ByHand, planByHand, takesPromptByHand } from '../../handoff/continuation/by-hand.ts';
import { deliver } from '../../handoff/continuation/deliver.ts';
import { nativeMessages } from '../../handoff/continuation/native-history.ts';
import { type Continuation, prepareContinuation } from '../../handoff/continuation/prepare.ts';
import { findSubject, refresh } from '../../handoff/continuation/refresh.ts';
import { address, type Delivery, savePlan } from '../../handoff/continuation/start.ts';
import { folderOfWork } from '../../handoff/exchange/seen-here.ts';
import { requireHarness } from '../../harnesses/index.ts';
import { commandToOpen } from '../../harnesses/launch/pasteable-command.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { resolveUserPath } from '../../lib/places/user-folders.ts';
import type { Reference } from '../http/requests.ts';
import { likelyFolders } from './folders.ts';

/** With no default left to fill in: an absent model or effort is the harness's own. */
export interface Order {
  readonly continuation: Continuation;
  readonly harness: string;
  readonly model?: string;
  readonly effort?: string;
  readonly supplement?: string;
}

export interface NewSession {
  readonly sessionId: string | null;
  readonly command: string | null;
  /** False for a harness whose sessions cannot be written: there the command creates it. */
  readonly created: boolean;
  /** For a harness that cannot be started with a message. */
  readonly byHand?: Pick<ByHand, 'instructions' | 'message'>;
}

interface Warned {
  readonly warnings: readonly string[];
}

/** A person has to say where the work goes on. Until then the panel's own folder stands in. */
export interface FolderQuestion {
  /** The session's own, or `null` where it has none on this machine. */
  readonly gone: string | null;
  readonly likely: readonly string[];
}

interface Prepared extends Warned {
  readonly continuation: Continuation;
  readonly folderQuestion: FolderQuestion | null;
}

export async function prepareDraft(home: Home, request: Reference & { readonly cwd?: string }): Promise<Prepared> {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const cwd = request.cwd === undefined ? undefined : resolveUserPath(request.cwd, home.cwd, home);
  const continuation = await prepareContinuation(home, await findSubject(home, request.id, warn), { cwd, warn });
  const { payload } = continuation;
  const own = folderOfWork(payload);
  const isSettled = cwd !== undefined || own === continuation.cwd || payload.cwd === null;
  const folderQuestion = isSettled ? null : { gone: own, likely: await likelyFolders(home, payload.project) };
  return { continuation, folderQuestion, warnings };
}

/** No model is called: the session holds the prompt as its first message, and waits to be opened. */
export async function createSession(home: Home, order: Order): Promise<NewSession> {
  const delivery = await deliveryOf(home, order);
  const { harness, request, prompt, continuation } = delivery;
  const writeSession = (await harness.program?.())?.writeSession;
  if (!writeSession && (await takesPromptByHand(harness))) {
    const { command = null, instructions, message } = await savePlan(home, delivery, planByHand, ignoreWarning);
    return { sessionId: null, command, created: false, byHand: { instructions, message } };
  }
  if (!writeSession) {
    const { sessionId = null, command = null } = await deliver(home, delivery, {
      mode: 'command',
      native: false,
      warn: ignoreWarning,
    });
    return { sessionId, command, created: false };
  }
  const { title, ...opening } = request;
  const session = { cwd: continuation.cwd, title, model: request.model, messages: nativeMessages(prompt, [], '') };
  const { sessionId } = await writeSession(session, request.surroundings);
  return { sessionId, command: await commandToOpen(harness, sessionId, opening), created: true };
}

/** Builds a session's handoff, or brings it up to date. */
export async function capture(home: Home, { id }: Reference): Promise<Warned> {
  const warnings: string[] = [];
  const warn = (message: string): void => void warnings.push(message);
  const refuseSpareRoot = (): never => {
    throw new KitError('io', `The store at ${home.root} cannot be written.`);
  };
  await refresh(home, await findSubject(home, id, warn), refuseSpareRoot, warn);
  return { warnings };
}

export async function deliveryOf(home: Home, order: Order): Promise<Delivery> {
  const { continuation, model, effort, supplement } = order;
  const delivery = await address(
    home,
    continuation,
    { harness: requireHarness(order.harness), note: supplement },
    ignoreWarning,
  );
  return { ...delivery, request: { ...delivery.request, model, effort } };
}

/** The offers have said already what is not installed, and which of the source's settings carry over. */
function ignoreWarning(): void {}
