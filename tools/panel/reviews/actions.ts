// The review's buttons. Each calls the function behind the verb of the same name.
import type { Home } from '../../lib/handoff-root.ts';
import { identifyActor } from '../../review/actor.ts';
import { reviewRound } from '../../review/auto/review-round.ts';
import { closeReview, completeReview, reopenReview, sendFeedback, sendRevision } from '../../review/developer.ts';
import type { Resolution } from '../../review/model/events.ts';
import { startReview } from '../../review/start.ts';
import { locateReview } from '../../review/store/locate.ts';
import type { Acting } from '../../review/store/write.ts';
import type { Reference } from '../requests.ts';
import { awaitsReviewer } from './allowed.ts';

export interface StartInput {
  readonly goal?: string;
  readonly focus?: string;
  readonly criteria?: readonly string[];
  readonly checks?: readonly string[];
  readonly base?: string;
  readonly reviewer?: { readonly harness?: string; readonly model?: string; readonly effort?: string };
  readonly isNew?: boolean;
}

export interface RevisionInput extends Reference {
  readonly resolutions?: readonly Resolution[];
  readonly force?: boolean;
}

export interface OpenedRound extends Reference {
  readonly awaitsReviewer: boolean;
  readonly warnings: readonly string[];
}

export async function start(home: Home, input: StartInput): Promise<OpenedRound & { readonly reused: boolean }> {
  const actor = await identifyActor(home, undefined);
  const { review, reused, warnings } = await startReview(home, { ...input, actor });
  return { id: review.id, awaitsReviewer: awaitsReviewer(review), warnings, reused };
}

export async function feedback(home: Home, reference: Reference): Promise<Reference & { readonly message: string }> {
  const { review, message } = sendFeedback(await actingOn(home, reference));
  return { id: review.id, message };
}

export async function revision(home: Home, input: RevisionInput): Promise<OpenedRound> {
  const { resolutions = [], force = false } = input;
  const { review, warnings } = await sendRevision(await actingOn(home, input), { resolutions, force });
  return { id: review.id, awaitsReviewer: awaitsReviewer(review), warnings };
}

/** A reviewer that gives no verdict is no error here: the ledger records why. */
export async function runReviewer(home: Home, reference: Reference): Promise<Reference> {
  const { folder } = await actingOn(home, reference);
  return { id: (await reviewRound(home, folder)).review.id };
}

export async function complete(home: Home, reference: Reference): Promise<Reference> {
  return { id: completeReview(await actingOn(home, reference)).review.id };
}

export async function close(home: Home, reference: Reference): Promise<Reference> {
  return { id: closeReview(await actingOn(home, reference)).review.id };
}

export async function reopen(home: Home, reference: Reference): Promise<Reference> {
  return { id: reopenReview(await actingOn(home, reference)).review.id };
}

async function actingOn(home: Home, { id }: Reference): Promise<Acting> {
  return { home, actor: await identifyActor(home, undefined), folder: locateReview(home, id) };
}
