import type { Note } from '../../../review/model/review.ts';
import type { ReviewView } from '../../../review/report/view.ts';
import type { ShownReview } from '../../reviews/handlers.ts';
import { linkTo } from '../place.ts';
import { inPageTerms } from '../text/controls.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { badge, card, facts, notice } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { reviewActions } from './actions.ts';
import { editsNotice } from './edits.ts';
import { checkList, criteriaCard } from './evidence.ts';
import { findingsCard } from './findings.ts';
import { deskCard, verdictButtons } from './reviewing/card.ts';
import type { Desk } from './reviewing/desk.ts';
import { roundsCard } from './rounds.ts';
import { bothSides } from './sides.ts';
import { statusBadge } from './status.ts';

const SHORT_HASH_LENGTH = 8;

export function reviewDetail(desk: Desk): Child {
  const { shown } = desk;
  const { review, briefs, notes } = shown;
  const changes = linkTo('reviews', review.id, { changes: 'all' });
  return [
    heading(review),
    h(
      'div',
      { class: 'actions' },
      verdictButtons(desk),
      reviewActions(desk),
      h('a', { class: 'button last', href: changes, 'data-key': 'changes' }, icon('diff'), t.changes.title),
    ),
    notices(shown),
    deskCard(desk),
    bothSides(shown),
    findingsCard(desk),
    h('div', { class: 'columns' }, criteriaCard(review), card(t.reviews.checks, checkList(review.checks))),
    roundsCard(review, briefs),
    notes.length > 0 && card(t.reviews.notes, notes.map(noteRow)),
    termsCard(review),
  ];
}

function heading(review: ReviewView): Child {
  const { id, title, link, round, maxRounds, branch, updatedAt } = review;
  const line = [
    statusBadge(review),
    link === 'feedback_sent' && badge(t.reviews.feedbackSent),
    h('span', {}, round > maxRounds ? t.reviews.roundPast(round, maxRounds) : t.reviews.roundOf(round, maxRounds)),
    h('span', { class: 'mono' }, id),
    branch && h('span', { class: 'mono' }, branch),
    relativeTime(updatedAt),
  ];
  return h('header', {}, h('h1', {}, title), h('div', { class: 'meta' }, line));
}

function notices(shown: ShownReview): Child {
  const { review, run, needsForce, allowed } = shown;
  const failure = run?.state === 'failed' ? run.message : review.reviewerFailure;
  const isAtWork = run?.state === 'running' || review.claim !== null;
  const needsRevision = allowed.revision && review.status === 'needs_revision';
  return [
    allowed.run && !isAtWork && failure && notice('bad', t.reviews.noVerdict, inPageTerms(failure)),
    editsNotice(shown),
    needsRevision && needsForce && notice('warn', t.reviews.atLimit(review.maxRounds), t.reviews.atLimitHint),
  ];
}

function noteRow({ actor, at, round, text }: Note): Child {
  const origin = [h('strong', {}, actor), h('span', {}, t.reviews.round(round)), relativeTime(at)];
  return h('div', { class: 'item' }, h('div', { class: 'meta' }, origin), h('p', { class: 'said' }, text));
}

function termsCard({ goal, focus, base, worktree }: ReviewView): Child {
  const baseCommit = [h('code', {}, base.id.slice(0, SHORT_HASH_LENGTH)), ` ${inPageTerms(base.reason)}`];
  const terms = facts([
    [t.reviews.goal, goal],
    [t.reviews.focus, focus],
    [t.reviews.base, baseCommit],
    [t.folder, h('span', { class: 'mono' }, worktree)],
  ]);
  return card(t.reviews.terms, h('div', { class: 'item' }, terms));
}
