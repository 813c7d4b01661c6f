import { programOfTarget } from '../../handoff/continuation/start.ts';
import type { Payload } from '../../handoff/payload.ts';
import type { Harness } from '../../harnesses/contract/harness.ts';
import { HARNESSES } from '../../harnesses/index.ts';
import { commandToOpen } from '../../harnesses/launch/pasteable-command.ts';
import { planInteractive } from '../../harnesses/launch/plan.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { describeHarness, type HarnessChoice } from '../harnesses/choice.ts';

/** A harness as the target of one continuation. */
export interface Offer extends HarnessChoice {
  /** The source's, where this is its harness. */
  readonly model: string | null;
  readonly effort: string | null;
}

const ANY_SESSION = 'session';

export function offersFor(surroundings: Surroundings, source: Payload): Promise<Offer[]> {
  return Promise.all(HARNESSES.map((harness) => offerOf(harness, surroundings, source)));
}

/** The source's own harness, else the first that is installed. */
export function defaultOffer(offers: readonly Offer[], source: Payload): Offer | undefined {
  return offers.find(({ name }) => name === source.harness) ?? offers.find(({ installed }) => installed) ?? offers[0];
}

/** Why the harness could not be opened like this, if it could not. Nothing is written or started. */
export async function objectionTo(
  harness: Harness,
  request: { readonly surroundings: Surroundings; readonly model?: string; readonly effort?: string },
): Promise<string | undefined> {
  try {
    const program = await programOfTarget({ ...request, harness });
    if (program?.writeSession) await commandToOpen(harness, ANY_SESSION, request);
    else if (program) await planInteractive(harness, { ...request, scratch: request.surroundings.cwd });
    return undefined;
  } catch (error) {
    if (error instanceof KitError) return error.message;
    throw error;
  }
}

async function offerOf(harness: Harness, surroundings: Surroundings, source: Payload): Promise<Offer> {
  const choice = await describeHarness(harness, surroundings);
  // Some harnesses take an effort only when they run unattended.
  const objections = await Promise.all(choice.efforts.map((effort) => objectionTo(harness, { surroundings, effort })));
  const efforts = choice.efforts.filter((_, index) => objections[index] === undefined);
  const { model, effort } = source.harness === harness.name ? source : { model: null, effort: null };
  const takesModel = model !== null && (await objectionTo(harness, { surroundings, model })) === undefined;
  return {
    ...choice,
    efforts,
    model: takesModel ? model : null,
    effort: efforts.find((own) => own === effort) ?? null,
  };
}
