import type { ReviewView } from '../../../review/report/view.ts';
import type { ShownReview } from '../../reviews/handlers.ts';
import type { Side } from '../../reviews/sides.ts';
import { linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { commandBox } from '../ui/copy.ts';
import { type Child, h } from '../ui/dom.ts';
import { loadingState } from '../ui/parts.ts';

export function bothSides({ review, sides, run }: ShownReview): Child {
  const { id, handoff, claim, link } = review;
  const isAtWork = link === 'reviewing' && (run?.state === 'running' || claim !== null);
  const awaitsClaim = link === 'reviewing' && !review.reviewer && !claim;
  const command = sides.reviewer.command ?? (awaitsClaim ? `handoff review claim ${id}` : null);
  const handoffLink = handoff && h('a', { href: linkTo('handoffs', handoff) }, t.reviews.itsHandoff);
  return h(
    'div',
    { class: 'columns' },
    sideCard(t.reviews.developer, sides.developer, handoffLink),
    sideCard(t.reviews.reviewer, { ...sides.reviewer, command }, [
      routeOf(review),
      isAtWork && loadingState(t.reviews.atWork),
    ]),
  );
}

function sideCard(role: string, { name, harness, command }: Side, details: Child): Child {
  return h(
    'section',
    { class: 'card side', 'aria-label': role },
    h('div', { class: 'meta' }, h('span', { class: 'eyebrow grow' }, role), details),
    h(
      'p',
      { class: 'who clipped', title: name ?? undefined },
      h('strong', {}, harness ?? name ?? t.reviews.nobodyYet),
      harness && name,
    ),
    command ? commandBox(command) : h('p', { class: 'muted' }, t.reviews.noSession),
  );
}

function routeOf({ reviewer }: ReviewView): Child {
  const parts = reviewer?.harness === undefined ? [] : [reviewer.model, reviewer.effort];
  return reviewer && [...parts, t.reviews.automatic].map((part) => part && h('span', {}, part));
}
