import type { ReviewSummary } from '../../../review/store/read.ts';
import type { Scope } from '../../http/requests.ts';
import type { ReviewListing } from '../../reviews/handlers.ts';
import { call } from '../api.ts';
import { currentPlace, linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { Pane } from '../ui/pane.ts';
import { emptyState, warningsNotice } from '../ui/parts.ts';
import { openIfNoneIs, RowLimit, row } from '../ui/split.ts';
import { relativeTime } from '../ui/time.ts';
import { statusBadge } from './status.ts';

export class ReviewList {
  readonly #limit = new RowLimit();
  readonly #pane = new Pane<ReviewListing>({ render: (listing) => this.#render(listing) });
  readonly element = this.#pane.element;
  #scope: Scope['scope'];

  load(scope: Scope['scope']): void {
    this.#scope = scope;
    this.#pane.show(String(scope), (signal) => call('GET /api/reviews', { scope }, signal));
  }

  refresh(): void {
    this.#pane.refresh();
  }

  markCurrent(): void {
    this.#pane.redraw();
  }

  #render({ reviews, warnings }: ReviewListing): Child {
    openIfNoneIs(this.element, 'reviews', reviews[0]?.id);
    return [
      warningsNotice(warnings),
      reviews.length === 0 && emptyState('diff', t.reviews.none, t.reviews.noneHint),
      this.#limit.rows(
        reviews,
        (review) => reviewRow(review, this.#scope === 'all'),
        () => this.#pane.redraw(),
      ),
    ];
  }
}

function reviewRow(review: ReviewSummary, namesRepository: boolean): Child {
  const { id, title, round, updatedAt, worktree } = review;
  return row(
    { href: linkTo('reviews', id), title, isCurrent: id === currentPlace().id },
    h('span', { class: 'meta' }, statusBadge(review), h('span', {}, t.reviews.round(round)), relativeTime(updatedAt)),
    namesRepository && h('span', { class: 'muted clipped', title: worktree }, worktree.split(/[\\/]/).at(-1)),
  );
}
