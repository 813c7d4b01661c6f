import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { endTree } from '../../lib/process/end-tree.ts';
import { processState } from '../../lib/process/identity.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { cutMiddle, ellipsize } from '../../lib/text/budget.ts';
import { REVIEWING_VARIABLE } from '../actor.ts';
import type { Route } from '../model/events.ts';
import { requireStatus } from '../model/guards.ts';
import type { Review } from '../model/review.ts';
import { reviewerPrompt, reviewTitle } from '../report/messages.ts';
import { type Claimed, claimReview } from '../reviewer/claim.ts';
import { requireAllowance } from '../store/allowance.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { commandsAsTyped } from '../store/secret-commands.ts';
import { type Acting, commit } from '../store/write.ts';
import { submitAnswer } from './answer.ts';
import { askPeer, type Reply, STOPPED } from './ask-peer.ts';
import { asCarrier, type CarryOptions, lastDelivery, recordDelivery, recordReply, waitForTurn } from './carry.ts';
import { changedBetween, fingerprintOf } from './fingerprint.ts';
import { handOverLaterParts } from './later-parts.ts';

/** The first answer, and one chance to mend it. */
const TRIES = 2;
const MAX_QUOTED_ANSWER_CHARS = 8_000;
const MAX_NAMED_FILES_CHARS = 200;

export interface RoundOutcome extends StoredReview {
  /** Why there is no verdict. The round then still awaits QA, and can be tried again. */
  readonly failure?: Pick<Reply, 'text' | 'stoppedBy'>;
}

/** Has the review's automatic reviewer judge the current round. */
export function reviewRound(home: Home, folder: string, options: CarryOptions = {}): Promise<RoundOutcome> {
  return asCarrier({ home, folder }, options, (carrying) => carryToReviewer(home, folder, carrying));
}

/** `reviewRound` for a caller that is the carrier already. */
export async function carryToReviewer(home: Home, folder: string, options: CarryOptions): Promise<RoundOutcome> {
  const { review } = readReview(folder);
  requireStatus(review, 'run', 'awaiting_qa');
  const route = routeAsTyped(home, review);
  const acting = { home, folder, actor: `reviewer:${route.harness ?? 'command'}` };
  await endAbandonedReviewer(review);
  await waitForTurn(review, options);
  if (options.signal?.aborted) return { ...readReview(folder), failure: STOPPED };

  const claimed = claimReview(acting, { minutes: Math.ceil((TRIES * route.timeoutSeconds) / 60) + 1, symlinks: false });
  options.onProgress?.(
    `${review.id} round ${review.current.round}: ${route.harness ?? 'the reviewer command'} is reviewing.`,
  );
  try {
    const reply = await obtainVerdict(acting, claimed, route, options);
    recordReply(acting, 'reviewer', review.current.round, reply);
    return {
      ...releaseOwnClaim(acting),
      failure: reply.ok ? undefined : { text: redact(reply.text), stoppedBy: reply.stoppedBy },
    };
  } catch (error) {
    releaseOwnClaim(acting);
    throw error;
  }
}

/** The reply is `ok` only if its verdict has been recorded. */
async function obtainVerdict(
  acting: Acting,
  claimed: Claimed,
  route: Route,
  { signal, ask = askPeer }: CarryOptions,
): Promise<Reply> {
  const { home, actor } = acting;
  const { review, checkout, assignment } = claimed;
  const { round } = review.current;
  const env = { ...home.env, PWD: checkout, HANDOFF_AGENT_ID: actor, [REVIEWING_VARIABLE]: review.id };
  const access = review.settings.readOnlyReviewer ? 'read-only' : 'default';
  const question = {
    surroundings: { cwd: checkout, env, platform: home.platform },
    access,
    title: reviewTitle(review),
  } as const;
  const laterParts = handOverLaterParts(review.current.laterParts ?? [], checkout);
  const untouched = fingerprintOf(checkout);
  let mend: { answer: string; fault: string } | undefined;
  for (let attempt = 1; ; attempt++) {
    const onStart = attempt === 1 ? (pid?: number) => recordDelivery(acting, 'reviewer', round, pid) : undefined;
    const reply = await ask(
      route,
      { ...question, prompt: reviewerPrompt(home, review, assignment, laterParts, mend) },
      { signal, onStart },
    );
    const failed = (text: string): Reply => ({ ...reply, ok: false, text });
    if (!reply.ok) return reply;
    const changed = ellipsize(changedBetween(untouched, fingerprintOf(checkout)).join(', '), MAX_NAMED_FILES_CHARS);
    if (changed) return failed(`Its verdict is void, because it changed its copy of the snapshot: ${changed}.`);
    if (reply.text.trim() === '') return failed('It gave no answer.');
    const fault = faultOfSubmitting(acting, round, reply.text);
    if (fault === undefined) return reply;
    if (attempt === TRIES) return failed(`Its verdict was refused twice. ${fault}`);
    mend = { fault: redact(fault), answer: cutMiddle(redact(reply.text), MAX_QUOTED_ANSWER_CHARS, 'characters').text };
  }
}

/** Only a fault in the answer is one that the reviewer could mend. */
function faultOfSubmitting(acting: Acting, round: number, answer: string): string | undefined {
  try {
    submitAnswer(acting, round, answer);
    return undefined;
  } catch (error) {
    if (error instanceof KitError && (error.code === 'invalid_input' || error.details.failingChecks)) {
      return error.message;
    }
    throw error;
  }
}

function routeAsTyped(home: Home, review: Review): Route {
  const { reviewer } = review;
  if (!reviewer) {
    throw new KitError('wrong_state', `Review ${review.id} has no automatic reviewer. Someone takes it with "claim".`);
  }
  requireAllowance(home, review);
  return reviewer.harness === undefined
    ? { ...reviewer, command: commandsAsTyped(home, review).reviewer ?? reviewer.command }
    : reviewer;
}

/** A reviewer whose carrier has died may still be running. Nobody would get its answer, so it is ended. */
async function endAbandonedReviewer(review: Review): Promise<void> {
  const { process, answer } = lastDelivery(review, 'reviewer') ?? {};
  // Without a start time, the id might be another program's by now.
  if (process && !answer && Number(process.started) > 0 && processState(process) === 'running') {
    await endTree(process.pid);
  }
}

function releaseOwnClaim(acting: Acting): StoredReview {
  return commit(acting, ({ claim }) => (claim?.reviewer === acting.actor ? [{ type: 'released' }] : []));
}
