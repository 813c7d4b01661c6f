// Carries messages between linked sessions in the background. All that it must remember is in the review's ledger.

import { findSession, showNotice } from '../../harnesses/dsh/host/sessions.ts';
import type { Context } from '../../harnesses/dsh/host/types.ts';
import { dsh } from '../../harnesses/dsh/index.ts';
import { messageOf } from '../../lib/errors/errors.ts';
import { findHome, type Home } from '../../lib/handoff-root.ts';
import { currentSurroundings } from '../../lib/places/user-folders.ts';
import { asCarrier, type CarryOptions, lastDelivery } from '../../review/auto/carry.ts';
import { obtainFix } from '../../review/auto/implementer.ts';
import { reasonToStop, runLoop } from '../../review/auto/loop.ts';
import { reviewRound } from '../../review/auto/review-round.ts';
import { DEFAULT_TIMEOUT_SECONDS } from '../../review/auto/route.ts';
import type { Review } from '../../review/model/review.ts';
import { foldersInScope, listActive } from '../../review/store/locate.ts';
import { readReview, type StoredReview } from '../../review/store/read.ts';
import { reviewerSessionId } from './linked-sessions.ts';
import { CUT_OFF, type Link, livePeers } from './live-peers.ts';
import { nextStep } from './next-step.ts';

const IMPLEMENTER = { harness: dsh.name, timeoutSeconds: DEFAULT_TIMEOUT_SECONDS };

/** Gives what to tell the user once it is done, if anything. */
type Job = (options: CarryOptions) => Promise<string | undefined>;

export class Carrier {
  readonly #ctx: Context;
  readonly #shutdown = new AbortController();
  readonly #busy = new Set<string>();

  constructor(ctx: Context) {
    this.#ctx = ctx;
  }

  isBusyWith({ id }: Review): boolean {
    return this.#busy.has(id);
  }

  /** Has the current round judged, and with `autoContinue` goes on from there until the loop stops. */
  advance(home: Home, { folder, review }: StoredReview, implementerSessionId: string): void {
    this.#start({ reviewId: review.id, implementerSessionId }, async (options) => {
      if (home.config.settings.autoContinue) {
        const { stop, review: last } = await runLoop(home, folder, { ...options, implementer: IMPLEMENTER });
        return stop.reason === 'closed' ? undefined : `${withoutVerbHint(stop.message)} ${nextStep(last)}`;
      }
      const { failure, review: judged } = await reviewRound(home, folder, options);
      if (judged.closed) return undefined;
      const result = judged.current.verdict?.result === 'pass' ? 'passed.' : 'failed.';
      return `Round ${judged.current.round} ${failure ? `has no verdict. ${failure.text}` : result} ${nextStep(judged)}`;
    });
  }

  /** Gives the findings to the implementer, and records its reply for the revision that the user will send. */
  handBack(home: Home, stored: StoredReview, implementerSessionId: string): void {
    const acting = { home, folder: stored.folder, actor: stored.review.developer };
    this.#start({ reviewId: stored.review.id, implementerSessionId }, async (options) => {
      await asCarrier(acting, options, (carrying) => obtainFix(acting, stored, IMPLEMENTER, carrying));
      return undefined;
    });
  }

  /** Goes on with each linked review that DSH's last end cut off. One that had stopped stays stopped. */
  async pickUp(): Promise<void> {
    // The headless profile loads bundles too, but has no sessions to link.
    if (!this.#ctx.get('workspaceRegistry')) return;
    for (const { folder, summary } of listActive(foldersInScope(findHome(currentSurroundings()), true)).reviews) {
      if (summary.developer.startsWith(`${dsh.name}:`)) await this.#pickUpOne(folder).catch(complain);
    }
  }

  stopAll(): void {
    this.#shutdown.abort();
  }

  async #pickUpOne(folder: string): Promise<void> {
    const stored = readReview(folder);
    const { id, worktree, developerSession } = stored.review;
    const home = findHome({ ...currentSurroundings(), cwd: worktree });
    if (!developerSession || !wasCutOff(stored.review, home.config.settings.autoContinue)) return;
    if (await findSession(this.#ctx, reviewerSessionId(id))) this.advance(home, stored, developerSession.id);
  }

  #start(link: Link, job: Job): void {
    const { signal } = this.#shutdown;
    this.#busy.add(link.reviewId);
    job({ signal, ask: livePeers(this.#ctx, link, signal) })
      .catch(messageOf)
      .finally(() => this.#busy.delete(link.reviewId))
      .then((notice) => (notice === undefined || signal.aborted ? undefined : this.#post(link, notice)))
      .catch(complain);
  }

  /** In both sessions, since the user may be watching either. */
  async #post({ reviewId, implementerSessionId }: Link, notice: string): Promise<void> {
    for (const sessionId of [implementerSessionId, reviewerSessionId(reviewId)]) {
      const agent = await findSession(this.#ctx, sessionId);
      if (agent) showNotice(agent, 'handoff-review', notice);
    }
  }
}

/** For a failure in the background, with no session to show it in. Left unhandled, it would end DSH. */
export function complain(error: unknown): void {
  console.error(`handoff-kit: ${messageOf(error)}`);
}

function wasCutOff(review: Review, autoContinue: boolean): boolean {
  const { status } = review;
  const awaited = status === 'awaiting_qa' ? 'reviewer' : 'implementer';
  const answer = lastDelivery(review, awaited)?.answer;
  const isUnderWay = status === 'awaiting_qa' || (status === 'needs_revision' && autoContinue && !reasonToStop(review));
  return isUnderWay && (answer === undefined || answer.text === CUT_OFF);
}

/** The loop's messages end by naming verbs of the command line. `nextStep` names the slash commands. */
function withoutVerbHint(message: string): string {
  return message.replace(/ (?:"run"|"revision --force"|Send a "revision")[^.]*\.$/, '');
}
