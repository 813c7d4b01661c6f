// The shapes that `--json` prints and that the panel shows.
import { isAtRoundLimit } from '../model/developer-rules.ts';
import type { ChangedFile, CheckResult, Criterion, HarnessSession, Resolution, Route } from '../model/events.ts';
import { whatFits } from '../model/guards.ts';
import {
  type Claim,
  type Finding,
  type Link,
  linkOf,
  liveClaim,
  type Note,
  openFindings,
  type Review,
  type Round,
  roundsOf,
  type Status,
  type Verdict,
} from '../model/review.ts';
import { findingLine, qaNotesOf } from '../model/wording.ts';

export interface FindingView extends Finding {
  readonly rendered: string;
}

export interface RoundView {
  readonly round: number;
  readonly author: string;
  readonly openedAt: string;
  readonly tree: string;
  readonly from: string;
  readonly forced: boolean;
  /** The review's branch from this round on, where it differs from the round before. `null` is a detached `HEAD`. */
  readonly movedTo?: string | null;
  readonly changedFiles: readonly ChangedFile[];
  readonly checks: readonly CheckResult[];
  readonly resolutions: readonly Resolution[];
  readonly verdict: Verdict | null;
  readonly qaNotes: string | null;
}

/** The fields that it shares with a round are those of the current one. */
export interface ReviewView
  extends Pick<RoundView, 'round' | 'tree' | 'changedFiles' | 'checks' | 'verdict' | 'qaNotes'> {
  readonly id: string;
  readonly title: string;
  readonly status: Status;
  readonly link: Link;
  readonly maxRounds: number;
  readonly developer: string;
  readonly developerSession: HarnessSession | null;
  readonly reviewer: Route | null;
  /** The session of the automatic reviewer's latest run. */
  readonly reviewerSession: HarnessSession | null;
  /** Why the automatic reviewer's latest run gave no verdict on this round. */
  readonly reviewerFailure: string | null;
  readonly claim: Claim | null;
  readonly goal: string | null;
  readonly focus: string | null;
  readonly criteria: readonly Criterion[];
  readonly files: readonly string[];
  readonly parent: string | null;
  readonly handoff: string | null;
  readonly worktree: string;
  readonly branch: string | null;
  readonly base: Review['base'];
  readonly findings: readonly FindingView[];
  readonly rounds: readonly RoundView[];
  readonly createdAt: string;
  readonly updatedAt: string;
  readonly next: string;
  /** Only on a review that was damaged. */
  readonly repairs?: Review['repairs'];
  /** Only on a review that began on another machine: who sent it. */
  readonly arrivedFrom?: string;
  /** Only on a history that is kept beside another: the id that both began under. */
  readonly startedAs?: string;
}

export interface EvidenceView extends Pick<ReviewView, 'id' | 'status' | 'round' | 'criteria' | 'checks' | 'qaNotes'> {
  readonly revisionFindings: readonly FindingView[];
  readonly notes: readonly Note[];
}

export function viewOf(review: Review): ReviewView {
  const now = new Date().toISOString();
  const { id, title, status, developer, criteria, files, worktree, base, createdAt, updatedAt } = review;
  const { round, tree, changedFiles, checks, verdict, qaNotes } = roundView(review, review.current);
  const lastRun = review.deliveries.findLast(({ to, answer }) => to === 'reviewer' && answer);
  const { reviewerReply, arrivedFrom, startedAs } = review;
  const hasFailed = !verdict && reviewerReply?.round === round && !reviewerReply.ok;
  return {
    id,
    title,
    status,
    link: linkOf(review),
    round,
    maxRounds: review.settings.maxRounds,
    developer,
    developerSession: review.developerSession ?? null,
    reviewer: review.reviewer ?? null,
    reviewerSession: lastRun?.answer?.session ?? null,
    reviewerFailure: hasFailed ? reviewerReply.text : null,
    claim: liveClaim(review, now) ?? null,
    goal: review.goal ?? null,
    focus: review.focus ?? null,
    criteria,
    files,
    parent: review.parent ?? null,
    handoff: review.handoff ?? null,
    worktree,
    branch: review.branch ?? null,
    base,
    tree,
    changedFiles,
    checks,
    verdict,
    qaNotes,
    findings: review.findings.map(findingView),
    rounds: roundsOf(review).map((each) => roundView(review, each)),
    createdAt,
    updatedAt,
    next: nextStep(review, now),
    ...(review.repairs.length > 0 && { repairs: review.repairs }),
    ...(arrivedFrom !== undefined && { arrivedFrom }),
    ...(startedAs !== undefined && { startedAs }),
  };
}

export function evidenceOf(review: Review): EvidenceView {
  const { id, status, criteria, notes } = review;
  const { round, checks, qaNotes } = roundView(review, review.current);
  return {
    id,
    status,
    round,
    criteria,
    revisionFindings: openFindings(review).map(findingView),
    notes,
    checks,
    qaNotes,
  };
}

export function findingView<Found extends Finding>(finding: Found): Found & FindingView {
  return { ...finding, rendered: findingLine(finding) };
}

function roundView(
  review: Review,
  { round, author, openedAt, tree, from, forced, movedTo, changedFiles, checks, resolutions, verdict }: Round,
): RoundView {
  const judged = { verdict: verdict ?? null, qaNotes: verdict ? qaNotesOf(review, verdict) : null };
  return { round, author, openedAt, tree, from, forced, movedTo, changedFiles, checks, resolutions, ...judged };
}

function nextStep(review: Review, now: string): string {
  if (review.closed) return whatFits(review);
  if (review.status === 'awaiting_qa') {
    const claim = liveClaim(review, now);
    if (claim) return `${claim.reviewer} has claimed this round, and ends it with "pass" or "fail"`;
    if (review.reviewer && review.arrivedFrom === undefined) return '"run" has the automatic reviewer judge this round';
  }
  if (review.status === 'needs_revision') {
    if (isAtRoundLimit(review)) return 'maxRounds is reached, so a person decides: "revision --force", or "close"';
    if (review.feedbackSent) return 'the developer fixes the findings, then sends a "revision"';
  }
  return whatFits(review);
}
