// The review loop where the implementer is a live session: each of its stops is one turn of the loop.

import { existsSync } from 'node:fs';
import { findRepository } from '../../git/repository.ts';
import { withTranscript } from '../../handoff/build/open-source.ts';
import type { Harness } from '../../harnesses/contract/harness.ts';
import type { SessionEvent } from '../../harnesses/contract/setup.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { sessionActor } from '../../review/actor.ts';
import {
  asCarrier,
  type CarryOptions,
  lastDelivery,
  recordDelivery,
  recordReply,
  waitForTurn,
} from '../../review/auto/carry.ts';
import { isDisputed, resolutionsIn } from '../../review/auto/implementer.ts';
import { reasonToStop } from '../../review/auto/loop.ts';
import { carryToReviewer } from '../../review/auto/review-round.ts';
import { sendRevision } from '../../review/developer/steps.ts';
import type { HarnessSession } from '../../review/model/events.ts';
import { type Review, roundsOf } from '../../review/model/review.ts';
import { feedbackMessage, type Reader } from '../../review/report/messages.ts';
import { foldersInScope, listActive, wasBegunIn } from '../../review/store/locate.ts';
import { readReview, type StoredReview } from '../../review/store/read.ts';
import type { Acting } from '../../review/store/write.ts';
import { branchMoveOf, isOtherBranch } from '../../review/worktree/branch.ts';
import { streamTurns } from '../../transcript/transcript.ts';
import type { Turn } from '../../transcript/turn.ts';

/** Both fields are absent where the hook has nothing to say. */
export interface Continuation {
  /** For the agent, which then goes on. */
  readonly feedback?: string;
  /** For the user: why the loop has stopped. */
  readonly notice?: string;
}

/** As an `agent`, the implementer is told to send the revision itself. If it does not, its next stop still does. */
export async function continueReview(
  home: Home,
  harness: Harness,
  event: SessionEvent,
  reader: Reader,
): Promise<Continuation> {
  if (event.sessionId === undefined) return {};
  const session = { harness: harness.name, id: event.sessionId };
  const stored = reviewOf(home, session);
  if (!stored) return {};
  const acting = { home, folder: stored.folder, actor: stored.review.developer };
  try {
    return await asCarrier(acting, {}, async (options) => {
      const stop =
        (await sendFix(acting, session, () => lastWordsOf(home, event))) ?? (await obtainVerdict(acting, options));
      return stop ?? deliverFeedback(acting, reader, options);
    });
  } catch (error) {
    // A running loop or a person has taken the step, or has closed the review.
    if (error instanceof KitError && error.code === 'wrong_state') return {};
    throw error;
  }
}

/** The newest active review in this worktree that is this session's work. */
function reviewOf(home: Home, session: HarnessSession): StoredReview | undefined {
  const top = findRepository(home)?.top;
  if (top === undefined) return undefined;
  const here = listActive(foldersInScope(home, false)).reviews.filter((listed) => wasBegunIn(top, listed));
  return here.map(({ folder }) => readReview(folder)).find(({ review }) => isImplementer(review, session));
}

/** If a review was begun outside any session, the first session that stops here and is not its reviewer takes it on. */
function isImplementer(review: Review, session: HarnessSession): boolean {
  const actor = sessionActor(session);
  const answer = review.deliveries.findLast(({ to, answer }) => to === 'implementer' && answer?.session)?.answer;
  const known = review.developerSession ?? answer?.session;
  if (known) return sessionActor(known) === actor;
  return ![review.claim, ...roundsOf(review).map(({ verdict }) => verdict)].some((act) => act?.reviewer === actor);
}

/** Sends the revision, if the agent has had this round's feedback. It returns something only where the loop stops. */
async function sendFix(
  acting: Acting,
  session: HarnessSession,
  readReply: () => Promise<string>,
): Promise<Continuation | undefined> {
  const { review } = readReview(acting.folder);
  if (review.status !== 'needs_revision' || !review.feedbackSent) return undefined;
  const { round } = review.current;
  const reply = await readReply();
  const delivery = lastDelivery(review, 'implementer');
  const isFirstReply = delivery !== undefined && !delivery.answer;
  if (isFirstReply) recordReply(acting, 'implementer', round, { ok: true, text: reply, session });
  // The session goes on with other things, and the user need not hear of it at every stop.
  const stopping = (message: string): Continuation => (isFirstReply ? stopped(review, message) : {});

  const limit = reasonToStop(review);
  if (limit) return stopping(limit.message);
  const resolutions = resolutionsIn(review, `${reply}\n${delivery?.answer?.text ?? ''}`);
  const dispute = resolutions.find(isDisputed);
  if (dispute) return stopping(`The implementer disputes ${dispute.finding}, so a person should decide.`);
  try {
    await sendRevision(acting, { resolutions, force: false });
    return undefined;
  } catch (error) {
    if (!(error instanceof KitError)) throw error;
    if (error.details.reason === 'other_branch') return stopping(error.message);
    if (error.details.reason !== 'no_changes') throw error;
    return stopping(`The implementer made no new changes after round ${round}.`);
  }
}

/** Has the automatic reviewer judge an open round. It returns something only where the loop stops. */
async function obtainVerdict({ home, folder }: Acting, options: CarryOptions): Promise<Continuation | undefined> {
  const { review: open } = readReview(folder);
  // A reviewer that has failed in this round is not paid for again at every stop.
  if (open.status !== 'awaiting_qa' || !open.reviewer || lastDelivery(open, 'reviewer')?.answer) return undefined;
  const { review, failure } = await carryToReviewer(home, folder, options);
  if (failure)
    return stopped(review, `The reviewer gave no verdict. ${failure.text} "handoff review run" tries again.`);
  if (review.status !== 'needs_revision') return stopped(review, `It passed in round ${review.current.round}.`);
  const limit = reasonToStop(review);
  return limit && stopped(review, limit.message);
}

async function deliverFeedback(acting: Acting, reader: Reader, options: CarryOptions): Promise<Continuation> {
  const stored = readReview(acting.folder);
  const { review } = stored;
  if (review.status !== 'needs_revision' || reasonToStop(review)) return {};
  // The findings wait, or the agent would fix them on a branch that they are not about.
  if (isOtherBranch(branchMoveOf(acting.home, stored))) return {};
  await waitForTurn(review, options);
  const delivered = recordDelivery(acting, 'implementer', review.current.round);
  return { feedback: feedbackMessage(acting.home, delivered.review, reader) };
}

/** The agent's last message. Not every harness puts it in the event, so it may have to come from the transcript. */
async function lastWordsOf({ cwd }: Home, { lastMessage, transcript }: SessionEvent): Promise<string> {
  if (lastMessage !== undefined || transcript === undefined || !existsSync(transcript)) return lastMessage ?? '';
  let last = '';
  const keepMessage = ({ kind, text }: Turn): void => {
    if (kind === 'message') last = text;
  };
  await withTranscript(transcript, cwd, (opened) => streamTurns(opened, keepMessage));
  return last;
}

function stopped({ id }: Review, message: string): Continuation {
  return { notice: redact(`Review ${id}: ${message}`) };
}
