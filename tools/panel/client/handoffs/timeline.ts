import type { TurnClass } from '../../../transcript/turn.ts';
import type { TimelinePage, TimelineQuery } from '../../handoffs/timeline.ts';
import { call } from '../api.ts';
import { goTo, linkTo, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { select } from '../ui/fields.ts';
import { Pane } from '../ui/pane.ts';
import { emptyState, iconButton } from '../ui/parts.ts';
import { turnRow } from './turn.ts';

const CLASSES: readonly TurnClass[] = ['USER', 'AGENT', 'THOUGHT', 'TOOL', 'OTHER'];

export function linkToTurn(id: string, turn: number): string {
  return linkTo('handoffs', id, { view: 'timeline', turn });
}

/** One page of turns. The address holds `page` or `turn`, and `class`. */
export class Timeline {
  readonly #pane = new Pane<TimelinePage>({
    className: 'card timeline',
    keepsContent: true,
    render: (page) => this.#render(page),
    onShown: () => this.#reveal(),
  });
  readonly element = this.#pane.element;
  #query: TimelineQuery = { id: '' };

  show({ id = '', options }: Place): void {
    const query = { id, turn: options.turn, page: options.page, class: CLASSES.find((name) => name === options.class) };
    this.#query = query;
    this.#pane.show(JSON.stringify(query), (signal) => call('GET /api/handoff/timeline', query, signal));
  }

  refresh(): void {
    this.#pane.refresh();
  }

  clear(): void {
    this.#pane.showInstead(undefined);
  }

  #render(page: TimelinePage): Child {
    const { id, turn: wanted } = this.#query;
    return [
      h('div', { class: 'pager' }, this.#classPicker(), this.#jumpForm(), this.#pageButtons(page)),
      page.turns.map((turn) =>
        turnRow(id, turn, { href: linkToTurn(id, turn.seq), isWanted: String(turn.seq) === wanted }),
      ),
      page.total === 0 && emptyState('chat', t.timeline.none),
    ];
  }

  #classPicker(): Child {
    const choices = CLASSES.map((name) => [name, t.timeline.classes[name]] as const);
    const attributes = { 'aria-label': t.timeline.filter, 'data-key': 'class' };
    const picker = select([['', t.timeline.all], ...choices], this.#query.class ?? '', attributes);
    picker.onchange = () =>
      goTo(linkTo('handoffs', this.#query.id, { view: 'timeline', class: picker.value || undefined }));
    return picker;
  }

  #jumpForm(): Child {
    const label = t.timeline.jump;
    const seq = h('input', {
      inputmode: 'numeric',
      pattern: '#?\\d{1,15}',
      required: true,
      placeholder: label,
      'aria-label': label,
    });
    const form = h('form', { class: 'grow' }, seq);
    form.onsubmit = (event) => {
      event.preventDefault();
      goTo(linkToTurn(this.#query.id, Number(seq.value.replace('#', ''))));
    };
    return form;
  }

  #pageButtons({ page, pages }: TimelinePage): Child {
    const step = (name: 'first' | 'previous' | 'next' | 'last', target: number): Child => {
      const isPossible = target !== page && target >= 1 && target <= pages;
      const link = linkTo('handoffs', this.#query.id, { view: 'timeline', class: this.#query.class, page: target });
      const control = iconButton(name, t.timeline[name], () => isPossible && goTo(link));
      control.setAttribute('aria-disabled', String(!isPossible));
      return control;
    };
    const position = h('span', { class: 'muted position' }, t.timeline.page(page, pages));
    return [position, step('first', 1), step('previous', page - 1), step('next', page + 1), step('last', pages)];
  }

  #reveal(): void {
    const wanted = this.element.querySelector<HTMLElement>('.turn.wanted');
    if (wanted) {
      wanted.scrollIntoView({ block: 'center' });
      wanted.focus({ preventScroll: true });
    } else {
      this.element.closest('.detail')?.scrollTo({ top: 0 });
    }
  }
}
