// What the Continue dialog asks for: a preview, the prompt again as its choices change, and the start.
import { MAX_NOTE_CHARS } from '../../handoff/continuation/prompt.ts';
import { requireHarness } from '../../harnesses/index.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import { Failure } from '../http/failure.ts';
import type { Panel } from '../panel.ts';
import { runPageVerb } from '../run-page-verb.ts';
import { deliveryOf, type FolderQuestion, type Order } from './create.ts';
import type { Draft } from './drafts.ts';
import { defaultOffer, type Offer, objectionTo, offersFor } from './offers.ts';
import type { StartedSession } from './starts.ts';

export interface PreviewRequest {
  readonly sessionId: string;
  /** Where the work goes on, in place of the session's own folder. */
  readonly cwd?: string;
}

export interface Preview {
  readonly draftId: string;
  readonly expiresAt: string;
  /** The source's full id. */
  readonly sessionId: string;
  readonly title: string;
  readonly cwd: string;
  readonly folderQuestion: FolderQuestion | null;
  /** As a start with no choices would send it. */
  readonly prompt: string;
  readonly harness: string;
  readonly model: string | null;
  readonly reasoningEffort: string | null;
  readonly harnesses: readonly Offer[];
  readonly maxSupplementChars: number;
  readonly warnings: readonly string[];
}

/** What is left out or `null` is the source's. An empty model or effort asks for the harness's own. */
export interface Choices {
  readonly sessionId: string;
  readonly draftId: string;
  readonly harness?: string | null;
  readonly model?: string | null;
  readonly reasoningEffort?: string | null;
  readonly supplement?: string | null;
}

export async function previewContinuation(panel: Panel, { sessionId, cwd }: PreviewRequest): Promise<Preview> {
  const prepared = await runPageVerb(panel.surroundings, 'prepare-draft', { id: sessionId, cwd });
  const { continuation, folderQuestion, warnings } = prepared;
  const offers = await offersFor(panel.surroundings, continuation.payload);
  const defaultHarness = defaultOffer(offers, continuation.payload)?.name ?? '';
  const draft = panel.drafts.add({ reference: sessionId, continuation, offers, defaultHarness });
  const { prompt, request } = await deliveryOf(panel.home(), orderOf(draft, {}));
  return {
    draftId: draft.id,
    expiresAt: new Date(draft.expiresAt).toISOString(),
    sessionId: continuation.origin.id,
    title: request.title,
    cwd: continuation.cwd,
    folderQuestion,
    prompt,
    harness: defaultHarness,
    model: request.model ?? null,
    reasoningEffort: request.effort ?? null,
    harnesses: offers,
    maxSupplementChars: MAX_NOTE_CHARS,
    warnings,
  };
}

/** Rendered here and not in the page, because redaction and the target harness both change the text. */
export async function renderDraft(panel: Panel, choices: Choices): Promise<{ readonly prompt: string }> {
  const draft = unspentDraft(panel, choices);
  const { prompt } = await deliveryOf(panel.home(), orderOf(draft, choices));
  return { prompt };
}

export async function startContinuation(panel: Panel, choices: Choices): Promise<StartedSession> {
  const { surroundings, drafts, starts } = panel;
  const draft = unspentDraft(panel, choices);
  const order = orderOf(draft, choices);
  const session = await drafts.spend(draft, async () => {
    const { harness, model, effort } = order;
    const objection = await objectionTo(requireHarness(harness), { surroundings, model, effort });
    if (objection) throw new Failure('NOT_OFFERED', objection);
    const created = await runPageVerb(surroundings, 'create-session', order).catch((error: unknown) => {
      throw new Failure('CREATE_FAILED', messageOf(error));
    });
    const started = { ...created, harness };
    starts.add(draft.id, draft.continuation.origin.id, started);
    return started;
  });
  if (!session.created || session.sessionId === null) return session;
  try {
    // Reading it back shows that it is in the harness's store, and puts it into the chain.
    await runPageVerb(surroundings, 'capture-handoff', { id: session.sessionId });
    return session;
  } catch (error) {
    throw new Failure('CAPTURE_FAILED', `The session exists, but was not captured. ${messageOf(error)}`, session);
  }
}

/** A caller that asks twice may have lost the first answer, so the refusal repeats what was started. */
function unspentDraft({ drafts, starts }: Panel, { sessionId, draftId }: Choices): Draft {
  const started = starts.ofDraft(draftId);
  if (started) throw new Failure('DRAFT_EXPIRED', 'This preview has started its session already.', { started });
  return drafts.require(sessionId, draftId);
}

function orderOf({ continuation, offers, defaultHarness }: Draft, choices: Partial<Choices>): Order {
  const harness = choices.harness ?? defaultHarness;
  const offer = offers.find(({ name }) => name === harness);
  if (!offer)
    throw notOffered(
      `harness "${harness}"`,
      offers.map(({ name }) => name),
    );
  const model = (choices.model ?? offer.model) || undefined;
  const effort = (choices.reasoningEffort ?? offer.effort) || undefined;
  if (effort !== undefined && !offer.efforts.includes(effort)) {
    throw notOffered(`effort "${effort}" for ${offer.title}`, offer.efforts);
  }
  return { continuation, harness, model, effort, supplement: choices.supplement ?? undefined };
}

function notOffered(what: string, offered: readonly string[]): Failure {
  return new Failure('NOT_OFFERED', `The preview offered no ${what}. It offered: ${offered.join(', ') || 'none'}.`);
}
