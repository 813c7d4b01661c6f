import type { Agent, Context } from '../../harnesses/dsh/host/types.ts';
import { dsh } from '../../harnesses/dsh/index.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { sessionActor } from '../../review/actor.ts';
import { lastDelivery } from '../../review/auto/carry.ts';
import { resolutionsIn } from '../../review/auto/implementer.ts';
import { startReview } from '../../review/developer/start.ts';
import { closeReview, reopenReview, sendRevision } from '../../review/developer/steps.ts';
import { requireStatus } from '../../review/model/guards.ts';
import { reviewText } from '../../review/report/text.ts';
import { viewOf } from '../../review/report/view.ts';
import { foldersInScope, listAll, locateReview } from '../../review/store/locate.ts';
import { readReview, type StoredReview } from '../../review/store/read.ts';
import type { Acting } from '../../review/store/write.ts';
import { isStale } from '../../review/worktree/staleness.ts';
import type { Carrier } from './carrier.ts';
import { openReviewer, reviewJudgedBy } from './linked-sessions.ts';
import { nextStep } from './next-step.ts';
import { sessionLine } from './opened-session.ts';
import { parseReviewRequest } from './review-request.ts';

export interface Caller {
  readonly ctx: Context;
  readonly carrier: Carrier;
  readonly home: Home;
  /** The session in which the command was typed: the implementer's, or the reviewer's. */
  readonly agent: Agent;
}

export async function reviewCommand(caller: Caller, input: string): Promise<string> {
  const request = parseReviewRequest(input);
  if (request.verb === 'start') return start(caller, request.focus, request.isNew);
  const stored = readReview(folderOfReview(caller));
  const acting = { home: caller.home, folder: stored.folder, actor: stored.review.developer };
  switch (request.verb) {
    case 'status':
      return status(caller, stored);
    case 'feedback':
      return feedback(caller, stored);
    case 'revision':
      return revision(caller, acting, stored, request.force);
    case 'close':
      return status(caller, closeReview(acting));
    case 'reopen':
      return status(caller, reopenReview(acting));
  }
}

async function start(caller: Caller, focus: string | undefined, isNew: boolean): Promise<string> {
  const { home, agent, carrier } = caller;
  if (reviewJudgedBy(agent)) throw new KitError('not_authorized', 'A reviewer cannot start a review of a review.');
  const session = { harness: dsh.name, id: agent.id };
  const started = await startReview(home, {
    actor: sessionActor(session),
    session,
    focus,
    isNew,
    reviewer: { harness: dsh.name },
  });
  const { review, warnings } = started;
  const loops = review.status === 'needs_revision' && home.config.settings.autoContinue;
  const canAdvance = (review.status === 'awaiting_qa' || loops) && !carrier.isBusyWith(review);
  return [...warnings, canAdvance ? await advance(caller, started) : status(caller, started)].join('\n');
}

function status({ home, carrier }: Caller, stored: StoredReview): string {
  const { review } = stored;
  const atWork = `The ${review.status === 'awaiting_qa' ? 'reviewer' : 'implementer'} is at work.`;
  const next = carrier.isBusyWith(review) && !review.closed ? atWork : nextStep(review);
  return reviewText({ ...viewOf(review), next }, isStale(home, stored));
}

function feedback(caller: Caller, stored: StoredReview): string {
  const { review } = stored;
  requireStatus(review, 'feedback', 'needs_revision', 'awaiting_documentation');
  const hasArrived = caller.carrier.isBusyWith(review) || lastDelivery(review, 'implementer')?.answer?.ok;
  // A pass leaves the implementer nothing to do, so its report is only shown.
  if (hasArrived || review.status !== 'needs_revision') return status(caller, stored);
  caller.carrier.handBack(caller.home, stored, implementerOf(caller, stored));
  return `The findings of round ${review.current.round} go to the implementer. ${nextStep({ ...review, feedbackSent: true })}`;
}

async function revision(caller: Caller, acting: Acting, { review }: StoredReview, force: boolean): Promise<string> {
  if (review.status === 'needs_revision' && caller.carrier.isBusyWith(review)) {
    throw new KitError('wrong_state', `The implementer is still at work on round ${review.current.round}.`);
  }
  const resolutions = resolutionsIn(review, lastDelivery(review, 'implementer')?.answer?.text ?? '');
  const revised = await sendRevision(acting, { resolutions, force });
  return [...revised.warnings, await advance(caller, revised)].join('\n');
}

async function advance(caller: Caller, stored: StoredReview): Promise<string> {
  const { ctx, carrier, home } = caller;
  const { id, current } = stored.review;
  const reviewer = await openReviewer(ctx, id, home.cwd);
  carrier.advance(home, stored, implementerOf(caller, stored));
  return `Review ${id}, round ${current.round}, is under way.\n${sessionLine(reviewer.id)}`;
}

/** The review that this session judges, else the newest of its own, an open one first, else the repository's. */
function folderOfReview({ home, agent }: Caller): string {
  const judged = reviewJudgedBy(agent);
  if (judged) return locateReview(home, judged);
  const actor = sessionActor({ harness: dsh.name, id: agent.id });
  const own = listAll(foldersInScope(home, false)).reviews.filter(({ summary }) => summary.developer === actor);
  return (own.find(({ summary }) => summary.link !== 'closed') ?? own[0])?.folder ?? locateReview(home, undefined);
}

function implementerOf({ agent }: Caller, { review }: StoredReview): string {
  return (reviewJudgedBy(agent) && review.developerSession?.id) || agent.id;
}
