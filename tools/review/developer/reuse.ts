import { findRange } from '../../git/base.ts';
import type { Repository } from '../../git/repository.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { redact, redactStrings } from '../../lib/redaction/redact.ts';
import { isCorrupt } from '../../lib/seal/seal.ts';
import { listCriteria, numberCriteria } from '../model/criteria.ts';
import type { Route } from '../model/events.ts';
import { liveClaim, type Review, roundsOf } from '../model/review.ts';
import { branchName } from '../model/wording.ts';
import { foldersOfClone } from '../store/belonging.ts';
import { checkoutAround } from '../store/checkouts.ts';
import { listActive, passOverDamaged, wasBegunIn } from '../store/locate.ts';
import { readReview, type StoredReview } from '../store/read.ts';
import { branchMoveOf, isOtherBranch } from '../worktree/branch.ts';
import { hasEditsSinceRound } from '../worktree/staleness.ts';
import type { StartRequest } from './start.ts';

export interface Started extends StoredReview {
  readonly reused: boolean;
  readonly warnings: readonly string[];
}

/** The active review that `start` reuses, if any. Throws where going on with it would drop what was asked for. */
export function findReusable(
  home: Home,
  repository: Repository,
  request: StartRequest,
  reviewer: Route | undefined,
  warn: (message: string) => void,
): Started | undefined {
  const { reviews, unreadable } = listActive(foldersOfClone(home, repository));
  const own = reviews.filter((listed) => wasBegunIn(repository.top, listed));
  const here = passOverDamaged({ reviews: own, unreadable: unreadable.filter(({ fault }) => isCorrupt(fault)) }, warn);
  const now = new Date().toISOString();
  const claimed = here.find(({ summary }) => liveClaim(summary, now)?.reviewer === request.actor);
  const underReview = checkoutAround(home)?.id ?? claimed?.summary.id;
  if (underReview) {
    throw new KitError(
      'not_authorized',
      `not_authorized: ${request.actor} is reviewing ${underReview}, and a reviewer cannot start a review of a review.`,
    );
  }
  if (request.isNew) return undefined;
  const chosen = here.find(({ summary }) => summary.developer === request.actor) ?? here[0];
  const { fault } = unreadable.find((one) => !isCorrupt(one.fault)) ?? {};
  if (!chosen && fault) throw new KitError(fault.code, `${fault.message} --new starts a review all the same.`);
  if (!chosen) return undefined;

  const stored = readReview(chosen.folder);
  const conflict = conflictWith(stored.review, request, reviewer);
  if (conflict) {
    const { id, status } = stored.review;
    throw new KitError(
      'wrong_state',
      `Review ${id} is active, with ${conflict}. Add --new for a review of its own, or "close" that one.`,
      { id, status },
    );
  }
  return {
    ...stored,
    reused: true,
    warnings: [
      ...otherBranch(home, stored),
      ...unusedParts(repository, stored.review, request),
      ...unsentEdits(home, stored),
    ],
  };
}

/** Other criteria, checks or another reviewer would change what a pass means, so they are refused and not ignored. */
function conflictWith(review: Review, request: StartRequest, reviewer: Route | undefined): string | undefined {
  const criteria = numberCriteria(request.criteria ?? []).map(({ text }) => text);
  const ownCriteria = review.criteria.map(({ text }) => text);
  if (differs(criteria, ownCriteria)) return `other criteria (${listCriteria(review.criteria)})`;
  if (differs(request.checks ?? [], review.checkCommands)) {
    return `other checks (${review.checkCommands.join(', ') || 'none'})`;
  }
  const namesReviewer = Object.values(request.reviewer ?? {}).some((value) => value !== undefined);
  const isSameRoute = JSON.stringify(redactStrings(reviewer)) === JSON.stringify(review.reviewer);
  return namesReviewer && !isSameRoute ? 'another reviewer, and the route is fixed' : undefined;
}

function otherBranch(home: Home, stored: StoredReview): string[] {
  const move = branchMoveOf(home, stored);
  if (!isOtherBranch(move)) return [];
  const { id, branch } = stored.review;
  const came = roundsOf(stored.review).some(({ movedTo }) => movedTo !== undefined) ? 'has moved to' : 'was started on';
  return [
    `Review ${id} ${came} ${branchName(branch)}, and this is ${branchName(move.to)}. For other work, give --new.`,
  ];
}

function unusedParts(repository: Repository, review: Review, request: StartRequest): string[] {
  const base = request.base && findRange(repository, { base: request.base, withWorkingTree: true }).base;
  const parts = [
    ['focus', request.focus, review.focus],
    ['goal', request.goal, review.goal],
    ['parent', request.parent, review.parent],
    ['base', base, review.base.id],
    ['handoff', request.from, review.handoff],
    ['files', request.files?.join(), review.files.join()],
  ];
  const unused = parts.filter(([, given, own]) => given && redact(given.trim()) !== own).map(([name]) => name);
  return unused.length === 0
    ? []
    : [`Review ${review.id} is active, and keeps its own ${unused.join(', ')}. --new starts another.`];
}

/** Whoever runs `start` again after editing expects the edits to be reviewed. */
function unsentEdits(home: Home, stored: StoredReview): string[] {
  if (!hasEditsSinceRound(home, stored)) return [];
  const { current } = stored.review;
  const cure = current.verdict ? '"revision" sends them' : '"revision" sends them once it has a verdict';
  return [`Round ${current.round} does not cover the edits made since its snapshot. ${cure}; --new starts afresh.`];
}

/** An empty list asks for no change, so it never differs. */
function differs(given: readonly string[], own: readonly string[]): boolean {
  const wanted = new Set(given.map((text) => redact(text.trim())));
  return wanted.size > 0 && (wanted.size !== new Set(own).size || own.some((text) => !wanted.has(text)));
}
