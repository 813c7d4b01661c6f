import type { ShownReview } from '../../reviews/handlers.ts';
import { call } from '../api.ts';
import type { Place, Screen } from '../place.ts';
import { t } from '../text/language.ts';
import { h } from '../ui/dom.ts';
import { keepDraft } from '../ui/drafts.ts';
import { checkbox } from '../ui/fields.ts';
import { icon } from '../ui/icons.ts';
import { Pane } from '../ui/pane.ts';
import { button, emptyState } from '../ui/parts.ts';
import { split } from '../ui/split.ts';
import { ChangesDrawer } from './changes/drawer.ts';
import { reviewDetail } from './detail.ts';
import { ReviewList } from './list.ts';
import { Desk } from './reviewing/desk.ts';
import { openStartDialog } from './start-dialog.ts';

export class ReviewsScreen implements Screen {
  readonly element: HTMLElement;
  readonly #list = new ReviewList();
  readonly #drawer = new ChangesDrawer();
  readonly #detail: Pane<ShownReview> = new Pane({
    className: 'page',
    render: (shown) => {
      const desk = new Desk(shown, { refresh: () => this.refresh(), redraw: () => this.#detail.redraw() });
      this.#drawer.setDesk(desk);
      return reviewDetail(desk);
    },
  });
  #id: string | undefined;

  constructor() {
    const everywhere = h('input', { name: 'everywhere' });
    everywhere.onchange = () => this.#list.load(everywhere.checked ? 'all' : 'here');
    const start = button([icon('plus'), t.reviews.start], () => void openStartDialog(() => this.refresh()));
    const tools = [start, checkbox(t.reviews.everywhere, everywhere)];
    this.element = split('reviews', tools, this.#list.element, this.#detail.element);
    this.#list.load('here');
    keepDraft('review list', this.element);
  }

  show(place: Place): void {
    const { id } = place;
    if (id !== this.#id) this.#drawer.setDesk(undefined);
    this.#id = id;
    this.element.classList.toggle('has-item', id !== undefined);
    this.#list.markCurrent();
    if (id === undefined) this.#detail.showInstead(emptyState('diff', t.reviews.choose, t.reviews.about));
    else this.#detail.show(id, (signal) => call('GET /api/review', { id }, signal));
    this.#drawer.follow(place);
  }

  refresh(): void {
    this.#list.refresh();
    this.#detail.refresh();
    this.#drawer.refresh();
  }
}
