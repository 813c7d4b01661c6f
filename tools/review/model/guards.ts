import { KitError } from '../../lib/errors/errors.ts';
import { suggestNearest } from '../../lib/text/nearest.ts';
import type { Act } from './events.ts';
import { type Finding, isAuthor, isBeyondReopening, linkOf, liveClaim, type Review, type Status } from './review.ts';

const WHAT_FITS: Readonly<Record<Status, string>> = {
  awaiting_qa: 'a reviewer goes on with "claim", then "pass" or "fail"',
  needs_revision: 'the developer reads "feedback", then sends a "revision"',
  awaiting_documentation: 'the developer ends it with "complete", or sends a "revision" if code has changed since',
  completed: 'new work needs a new review, with "start"',
};

/** What can be done now, as the end of a sentence. */
export function whatFits(review: Review): string {
  if (review.closed && isBeyondReopening(review)) return 'damage has ended it, and "start" begins a new review';
  return review.closed ? '"reopen" takes it up again' : WHAT_FITS[review.status];
}

export function requireStatus(review: Review, verb: string, ...allowed: Status[]): void {
  if (review.closed || !allowed.includes(review.status)) throw wrongState(review, verb);
}

export function wrongState(review: Review, verb: string): KitError {
  const { id, status, closed } = review;
  const message = `Review ${id} is ${closed ? 'closed' : status}, so "${verb}" does not fit: ${whatFits(review)}.`;
  return new KitError('wrong_state', message, { id, status, link: linkOf(review) });
}

export function refuseAuthor(review: Review, verb: string, { actor }: Act): void {
  if (!isAuthor(review, actor)) return;
  const cure = 'Someone else must: another agent, or a person with --as NAME.';
  throw new KitError(
    'not_authorized',
    `not_authorized: ${actor} wrote this change, and cannot "${verb}" in review ${review.id}. ${cure}`,
    { id: review.id, reason: 'own_change' },
  );
}

/** What `claim`, `pass` and `fail` all ask. A claim is not needed for a verdict, but another's is respected. */
export function requireReviewersTurn(review: Review, verb: string, act: Act): void {
  refuseAuthor(review, verb, act);
  requireStatus(review, verb, 'awaiting_qa');
  const claim = liveClaim(review, act.at);
  if (!claim || claim.reviewer === act.actor) return;
  const message = `Review ${review.id} is claimed by ${claim.reviewer} until ${claim.expiresAt}. "release --force" frees it.`;
  throw new KitError('wrong_state', message, { id: review.id, status: review.status, claimedBy: claim.reviewer });
}

/** For work that was prepared outside the lock: the round that it was prepared for must still be the current one. */
export function requireRound(review: Review, round: number): void {
  if (review.current.round === round) return;
  const message = `This was meant for round ${round}, but review ${review.id} is in round ${review.current.round}, and ${review.status}.`;
  throw new KitError('wrong_state', message, { id: review.id, status: review.status });
}

export function requireFinding(review: Review, id: string): Finding {
  const finding = review.findings.find((known) => known.id.toLowerCase() === id.trim().toLowerCase());
  if (finding) return finding;
  const ids = review.findings.map((known) => known.id);
  throw new KitError('invalid_input', `Review ${review.id} has no finding "${id}".${suggestNearest(id, ids)}`);
}

export function requireText(text: string, what: string): string {
  if (text.trim() === '') throw new KitError('invalid_input', `${what} must not be empty.`);
  return text.trim();
}
