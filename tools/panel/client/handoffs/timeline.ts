import type { TurnClass } from '../../../transcript/turn.ts';
import type { PagedTurn, TimelinePage } from '../../handoffs/paging.ts';
import { call } from '../api.ts';
import { currentPlace, goTo, type Options } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { select } from '../ui/fields.ts';
import { Pane } from '../ui/pane.ts';
import { emptyState, iconButton } from '../ui/parts.ts';
import { linkToTurn, linkToView } from './address.ts';
import { turnRow } from './turn.ts';

const CLASSES: readonly TurnClass[] = ['USER', 'AGENT', 'THOUGHT', 'TOOL', 'OTHER'];
/** The sealed turns, and those that are still only in the harness's session. */
const ROUTES = {
  timeline: { page: 'GET /api/handoff/timeline', turn: 'GET /api/handoff/turn' },
  new: { page: 'GET /api/session/timeline', turn: 'GET /api/session/turn' },
} as const;

type View = keyof typeof ROUTES;

/** One page of turns. The address holds `class`, and one of `page`, `turn` and `near`, which marks no turn. */
export class Timeline {
  readonly #pane = new Pane<TimelinePage>({
    className: 'card timeline',
    keepsContent: true,
    render: (page) => this.#render(page),
    onShown: () => this.#reveal(),
  });
  /** The turns that the reader has asked to see whole. */
  readonly #whole = new Map<number, PagedTurn>();
  #id = '';
  #view: View = 'timeline';

  show(view: View): HTMLElement {
    const { id = '', options } = currentPlace();
    const query = { id, turn: options.turn ?? options.near, page: options.page, class: chosenClass() };
    [this.#id, this.#view] = [id, view];
    this.#pane.show(JSON.stringify([view, query, options.near]), (signal) => call(ROUTES[view].page, query, signal));
    this.#pane.redraw();
    return this.#pane.element;
  }

  refresh(): void {
    this.#pane.refresh();
  }

  clear(): void {
    this.#whole.clear();
    this.#pane.showInstead(undefined);
  }

  #render(page: TimelinePage): Child {
    const wanted = currentPlace().options.turn;
    const turns = withOutsider(page);
    const isMissing = wanted !== undefined && !turns.some(({ seq }) => String(seq) === wanted);
    return [
      h('div', { class: 'pager' }, this.#classPicker(), this.#jumpForm(), this.#pageButtons(page)),
      isMissing && h('p', { class: 'item muted', role: 'status' }, t.reading.noSuchTurn(wanted)),
      turns.map((turn) =>
        turnRow(this.#whole.get(turn.seq) ?? turn, {
          href: linkToTurn(this.#id, turn.seq),
          isWanted: String(turn.seq) === wanted,
          loadWhole: this.#whole.has(turn.seq) ? undefined : () => this.#loadWhole(turn.seq),
        }),
      ),
      turns.length === 0 && emptyState('chat', t.timeline.none),
    ];
  }

  async #loadWhole(seq: number): Promise<void> {
    const id = this.#id;
    const { turn } = await call(ROUTES[this.#view].turn, { id, turn: String(seq) });
    if (id === this.#id) this.#whole.set(seq, turn);
    this.#pane.redraw();
  }

  #link(options: Options): string {
    return linkToView(this.#id, { view: this.#view, ...options });
  }

  #classPicker(): Child {
    const choices = CLASSES.map((name) => [name, t.timeline.classes[name]] as const);
    const attributes = { 'aria-label': t.timeline.filter, 'data-key': 'class' };
    const picker = select([['', t.timeline.all], ...choices], chosenClass() ?? '', attributes);
    picker.onchange = () => goTo(this.#link({ class: picker.value || undefined, ...this.#readersPlace() }));
    return picker;
  }

  /** The marked turn while that is in view, else the first that is. */
  #readersPlace(): Options {
    const top = this.#pane.element.querySelector('.pager')?.getBoundingClientRect().bottom ?? 0;
    const inView = this.#turnRows().filter((row) => {
      const edges = row.getBoundingClientRect();
      return edges.bottom > top && edges.top < innerHeight;
    });
    const marked = inView.find((row) => row.matches('.wanted'));
    return marked ? { turn: marked.dataset.seq } : { near: inView[0]?.dataset.seq };
  }

  #jumpForm(): Child {
    const label = t.timeline.jump;
    const seq = h('input', {
      inputmode: 'numeric',
      pattern: '#?\\d{1,15}',
      required: true,
      placeholder: label,
      'aria-label': label,
      'data-key': 'jump',
    });
    const form = h('form', { class: 'grow' }, seq);
    form.onsubmit = (event) => {
      event.preventDefault();
      goTo(linkToTurn(this.#id, Number(seq.value.replace('#', ''))));
    };
    return form;
  }

  #pageButtons({ page, pages }: TimelinePage): Child {
    const step = (name: 'first' | 'previous' | 'next' | 'last', target: number): Child => {
      const isPossible = target !== page && target >= 1 && target <= pages;
      const control = iconButton(name, t.timeline[name], () => isPossible && goTo(this.#link({ page: target })));
      control.setAttribute('aria-disabled', String(!isPossible));
      return control;
    };
    const position = h('span', { class: 'muted position' }, t.timeline.page(page, pages));
    return [position, step('first', 1), step('previous', page - 1), step('next', page + 1), step('last', pages)];
  }

  #reveal(): void {
    const { near } = currentPlace().options;
    const rows = this.#turnRows();
    const wanted = rows.find((row) => row.matches('.wanted'));
    const nearest = rows.findLast((row) => Number(row.dataset.seq) <= Number(near));
    if (wanted) {
      wanted.querySelector('details')?.setAttribute('open', '');
      // A long turn is shown from its start, and not from its middle.
      wanted.scrollIntoView({ block: wanted.offsetHeight > innerHeight / 2 ? 'start' : 'center' });
      wanted.focus({ preventScroll: true });
    } else if (nearest && nearest !== rows[0]) {
      nearest.scrollIntoView();
    } else {
      this.#pane.element.closest('.detail')?.scrollTo({ top: 0 });
    }
  }

  #turnRows(): HTMLElement[] {
    return [...this.#pane.element.querySelectorAll<HTMLElement>('.turn')];
  }
}

function chosenClass(): TurnClass | undefined {
  return CLASSES.find((name) => name === currentPlace().options.class);
}

/** A turn that is asked for by its number is shown in its place, whatever the filter. */
function withOutsider({ turns, outsider }: TimelinePage): readonly PagedTurn[] {
  if (!outsider) return turns;
  const place = turns.findLastIndex(({ seq }) => seq < outsider.seq) + 1;
  return [...turns.slice(0, place), outsider, ...turns.slice(place)];
}
