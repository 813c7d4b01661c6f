// Each rule is pure: it returns the events that an act comes to, or throws and says why not.
import { KitError } from '../../lib/errors/errors.ts';
import { count } from '../../lib/text/wording.ts';
import type { Act, EventBody, NoteScope, Resolution, Submission } from './events.ts';
import { requireFinding, requireRound, requireStatus, requireText, wrongState } from './guards.ts';
import { isActive, isBeyondReopening, openFindings, type Review, roundsOf } from './review.ts';

const MAX_FILES_NAMED = 10;
const MAX_NOTE_CHARS = 10_000;

export interface RevisionRequest {
  readonly resolutions: readonly Resolution[];
  readonly force: boolean;
}

/** All that can be known before the snapshot and the checks. Returns the resolutions, with their ids as stored. */
export function checkRevision(review: Review, { resolutions, force }: RevisionRequest, { actor }: Act): Resolution[] {
  requireStatus(review, 'revision', 'needs_revision', 'awaiting_documentation');
  if (roundsOf(review).some(({ verdict }) => verdict?.reviewer === actor)) {
    throw new KitError(
      'not_authorized',
      `not_authorized: ${actor} is a reviewer of ${review.id}. Revisions come from its developer, ${review.developer}.`,
    );
  }
  const answers = resolutions.map(({ finding, note }) => ({
    finding: requireFinding(review, finding).id,
    note: note?.trim() || undefined,
  }));
  const answered = answers.map(({ finding }) => finding);
  const repeated = answered.find((id, index) => answered.indexOf(id) !== index);
  if (repeated) throw new KitError('invalid_input', `${repeated} is answered twice. Give one --resolve a finding.`);
  const unresolved = openFindings(review)
    .map(({ id }) => id)
    .filter((id) => !answered.includes(id));
  if (unresolved.length > 0) {
    const message = `Every open finding needs an answer: add --resolve FINDING=NOTE for ${unresolved.join(', ')}.`;
    throw new KitError('invalid_input', message, { unresolved });
  }
  if (isAtRoundLimit(review) && !force) {
    const message = `Review ${review.id} has had ${count(review.current.round, 'round')}, and maxRounds is ${review.settings.maxRounds}. A person should decide; --force opens one more.`;
    throw new KitError('wrong_state', message, { reason: 'max_rounds' });
  }
  return answers;
}

export function isAtRoundLimit(review: Review): boolean {
  return review.current.round >= review.settings.maxRounds;
}

export function requireNewChanges(review: Review, tree: string): void {
  // Once all that failed a round is waived, nothing is left to change, and the review must still be able to pass.
  const raised = review.current.verdict?.findings ?? [];
  const allWaived = raised.length > 0 && raised.every((id) => requireFinding(review, id).status === 'waived');
  if (tree !== review.current.tree || allWaived) return;
  const message = `No new changes since round ${review.current.round} of review ${review.id}, so there is nothing to review in ${review.worktree}.`;
  throw new KitError('wrong_state', message, { reason: 'no_changes' });
}

export function decideRevision(review: Review, submission: Submission, act: Act): EventBody[] {
  checkRevision(review, { resolutions: submission.resolutions, force: submission.forced }, act);
  requireRound(review, submission.round - 1);
  requireNewChanges(review, submission.tree);
  return [{ type: 'revised', submission }];
}

export function decideFeedback(review: Review): EventBody[] {
  requireStatus(review, 'feedback', 'needs_revision', 'awaiting_documentation');
  return review.feedbackSent ? [] : [{ type: 'feedback_sent' }];
}

/** `unreviewed` are the files, other than documentation, in which `tree` differs from the snapshot that passed. */
export function decideComplete(review: Review, tree: string, unreviewed: readonly string[]): EventBody[] {
  requireStatus(review, 'complete', 'awaiting_documentation');
  if (unreviewed.length === 0) return [{ type: 'completed', tree }];
  const names = unreviewed.slice(0, MAX_FILES_NAMED).join(', ') + (unreviewed.length > MAX_FILES_NAMED ? ', …' : '');
  const message = `The pass is stale: ${count(unreviewed.length, 'file')} other than documentation changed after it (${names}). Send a "revision".`;
  throw new KitError('wrong_state', message, { reason: 'stale', files: unreviewed });
}

export function decideNote(scope: NoteScope, text: string): EventBody[] {
  if (text.length > MAX_NOTE_CHARS) {
    throw new KitError(
      'invalid_input',
      `A note has at most ${count(MAX_NOTE_CHARS, 'character')}, since every later reviewer gets it whole.`,
    );
  }
  return [{ type: 'noted', scope, text: requireText(text, 'A note') }];
}

export function decideClose(review: Review): EventBody[] {
  if (!isActive(review)) throw wrongState(review, 'close');
  return [{ type: 'closed' }];
}

export function decideReopen(review: Review): EventBody[] {
  if (!review.closed || isBeyondReopening(review)) throw wrongState(review, 'reopen');
  return [{ type: 'reopened' }];
}
