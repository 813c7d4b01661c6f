import type { ProcessIdentity } from '../../lib/process/identity.ts';
import type {
  Act,
  FindingInput,
  HarnessSession,
  NoteScope,
  Peer,
  ReviewRepair,
  Submission,
  Terms,
  VerifiedCriterion,
} from './events.ts';

export type Status = 'awaiting_qa' | 'needs_revision' | 'awaiting_documentation' | 'completed';
export type Link = 'reviewing' | 'feedback_ready' | 'feedback_sent' | 'closed';
export type FindingStatus = 'open' | 'addressed' | 'verified' | 'waived';

/** The longest time limit of an unattended reviewer or implementer. */
export const MAX_TIMEOUT_SECONDS = 86_400;

export interface Finding extends FindingInput {
  readonly id: string;
  /** Who raised it. */
  readonly origin: string;
  /** The round that raised it. `line` counts in that round's snapshot. */
  readonly round: number;
  readonly status: FindingStatus;
  /** How often it has been raised: reopened, or written again in the same words. */
  readonly timesRaised: number;
  /** The developer's latest answer that was not blank. */
  readonly resolution?: string;
  readonly waiver?: string;
}

export interface Verdict {
  readonly result: 'pass' | 'fail';
  readonly reviewer: string;
  readonly at: string;
  readonly round: number;
  /** The snapshot that was judged. */
  readonly tree: string;
  readonly notes: string;
  readonly criteriaVerified: readonly VerifiedCriterion[];
  /** The ids of the findings that it raised or reopened. */
  readonly findings: readonly string[];
}

export interface Round extends Submission {
  readonly author: string;
  readonly openedAt: string;
  readonly verdict?: Verdict;
}

export interface Claim {
  readonly reviewer: string;
  readonly checkout: string;
  readonly claimedAt: string;
  readonly expiresAt: string;
}

export interface Note extends Act {
  readonly scope: NoteScope;
  readonly text: string;
  readonly round: number;
}

/** One message carried to an unattended peer. With no `answer` it is under way, or its carrier died. */
export interface Delivery {
  readonly to: Peer;
  readonly round: number;
  readonly at: string;
  readonly process?: ProcessIdentity;
  readonly answer?: { readonly ok: boolean; readonly text: string; readonly session?: HarnessSession };
}

export interface Review extends Terms {
  readonly developer: string;
  readonly createdAt: string;
  readonly updatedAt: string;
  readonly status: Status;
  /** The files as `complete` accepted them: the snapshot that passed, and any later documentation. */
  readonly completedTree?: string;
  readonly closed: boolean;
  readonly feedbackSent: boolean;
  readonly earlierRounds: readonly Round[];
  readonly current: Round;
  readonly findings: readonly Finding[];
  readonly notes: readonly Note[];
  /** It may have expired: ask `liveClaim`. */
  readonly claim?: Claim;
  readonly deliveries: readonly Delivery[];
  /** The automatic reviewer's latest reply. One that could not even be started has no delivery to hold it. */
  readonly reviewerReply?: { readonly round: number; readonly ok: boolean; readonly text: string };
  /** Every folder that a claim has made, so that each can be cleared away. */
  readonly checkouts: readonly string[];
  readonly repairs: readonly (ReviewRepair & Act)[];
}

export function roundsOf(review: Review): Round[] {
  return [...review.earlierRounds, review.current];
}

/** The id that it was started under, which all its histories share. */
export function firstIdOf({ id, startedAs }: Terms): string {
  return startedAs ?? id;
}

export function isActive(review: Review): boolean {
  return !review.closed && review.status !== 'completed';
}

/** A further round needs every snapshot, and the commands as they were typed. */
export function isBeyondReopening({ repairs }: Review): boolean {
  return repairs.some(({ lostSnapshots, lostCommands }) => lostSnapshots.length > 0 || lostCommands);
}

export function linkOf(review: Review): Link {
  if (!isActive(review)) return 'closed';
  if (!review.current.verdict) return 'reviewing';
  return review.feedbackSent ? 'feedback_sent' : 'feedback_ready';
}

export function openFindings(review: Review): Finding[] {
  return review.findings.filter(({ status }) => status === 'open');
}

export function liveClaim({ claim }: Pick<Review, 'claim'>, at: string): Claim | undefined {
  return claim && at < claim.expiresAt ? claim : undefined;
}

/** The developer, and anyone else who has sent a revision. */
export function isAuthor(review: Review, actor: string): boolean {
  return roundsOf(review).some(({ author }) => author === actor);
}
