// Each rule is pure: it returns the events that an act comes to, or throws and says why not.
import { KitError } from '../../lib/errors/errors.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { type CriterionEvidence, requireCriterion, verifyCriteria } from './criteria.ts';
import type { Act, EventBody, FindingInput } from './events.ts';
import { MAX_FINDINGS } from './findings.ts';
import { refuseAuthor, requireFinding, requireReviewersTurn, requireStatus, requireText } from './guards.ts';
import { liveClaim, type Review } from './review.ts';

export const FINDINGS_BEFORE_NUDGE = 5;

export interface PassRequest {
  readonly notes: string;
  readonly verified: readonly CriterionEvidence[];
}

export interface FailRequest {
  readonly notes: string;
  readonly findings: readonly FindingInput[];
  readonly reopen: readonly string[];
}

export function decideClaim(review: Review, checkout: string, minutes: number, act: Act): EventBody[] {
  requireReviewersTurn(review, 'claim', act);
  return [{ type: 'claimed', checkout, expiresAt: new Date(Date.parse(act.at) + minutes * 60_000).toISOString() }];
}

export function decideRelease(review: Review, force: boolean, { actor, at }: Act): EventBody[] {
  requireStatus(review, 'release', 'awaiting_qa');
  if (!review.claim) throw new KitError('wrong_state', `Nobody has claimed review ${review.id}; "claim" takes it.`);
  const holder = liveClaim(review, at)?.reviewer ?? actor;
  if (holder !== actor && !force) {
    throw new KitError(
      'not_authorized',
      `not_authorized: the claim on ${review.id} is ${holder}'s. --force releases it all the same.`,
    );
  }
  return [{ type: 'released' }];
}

export function decidePass(review: Review, { notes, verified }: PassRequest, act: Act): EventBody[] {
  requireReviewersTurn(review, 'pass', act);
  const criteriaVerified = verifyCriteria(review.criteria, verified);
  if (review.criteria.length > 0) requireText(notes, 'The notes of a pass (--notes)');
  const failing = review.current.checks.filter((check) => !check.passed);
  if (failing.length > 0) {
    const list = failing.map(({ command, outcome }) => `"${command}" (${outcome})`).join(', ');
    throw new KitError('wrong_state', `A failing check blocks a pass: ${list}. The verdict that fits is "fail".`, {
      failingChecks: failing.map(({ command }) => command),
    });
  }
  return [{ type: 'passed', notes: notes.trim(), criteriaVerified }];
}

export function decideFail(review: Review, { notes, findings, reopen }: FailRequest, act: Act): EventBody[] {
  requireReviewersTurn(review, 'fail', act);
  if (findings.length + reopen.length === 0) {
    throw new KitError('invalid_input', 'A fail needs at least one finding: give --findings, --issue or --reopen.');
  }
  if (findings.length > MAX_FINDINGS) {
    throw new KitError(
      'invalid_input',
      `${findings.length} findings are too many for one round. Keep the ${MAX_FINDINGS} that matter most, and merge those with one cause.`,
    );
  }
  const reopened = [...new Set(reopen.map((id) => requireReopenable(review, id)))];
  const stored = findings.map((finding, index) => ({
    id: `F-${sha256(`${review.id} ${review.findings.length + index}`).slice(0, 8)}`,
    ...finding,
    criterion: finding.criterion && requireCriterion(review.criteria, finding.criterion).id,
  }));
  return [{ type: 'failed', notes: notes.trim(), findings: stored, reopened }];
}

export function decideWaive(review: Review, findingId: string, note: string, act: Act): EventBody[] {
  refuseAuthor(review, 'waive', act);
  requireStatus(review, 'waive', 'awaiting_qa', 'needs_revision');
  const { id, severity, status } = requireFinding(review, findingId);
  if (severity !== 'minor' && severity !== 'nit') {
    throw new KitError('invalid_input', `${id} is a ${severity} finding, and only a minor one or a nit can be waived.`);
  }
  if (status === 'verified' || status === 'waived') throw new KitError('wrong_state', `${id} is already ${status}.`);
  return [{ type: 'waived', finding: id, note: requireText(note, 'The note of a waiver') }];
}

function requireReopenable(review: Review, findingId: string): string {
  const { id, status } = requireFinding(review, findingId);
  if (status === 'waived') throw new KitError('invalid_input', `${id} was waived, and cannot be reopened.`);
  return id;
}
