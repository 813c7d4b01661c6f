import type { Place, Screen } from '../place.ts';
import { t } from '../text/language.ts';
import { h } from '../ui/dom.ts';
import { checkbox } from '../ui/fields.ts';
import { icon } from '../ui/icons.ts';
import { split } from '../ui/split.ts';
import { HandoffPage } from './detail.ts';
import { ConversationList } from './list.ts';

export class HandoffsScreen implements Screen {
  readonly element: HTMLElement;
  readonly #list = new ConversationList();
  readonly #page = new HandoffPage(() => this.refresh());

  constructor() {
    const words = h('input', {
      type: 'search',
      placeholder: t.handoffs.search,
      'aria-label': t.handoffs.search,
      maxlength: 500,
    });
    words.oninput = () => this.#list.search(words.value.trim());
    const everywhere = h('input');
    everywhere.onchange = () => this.#list.load(everywhere.checked ? 'all' : 'here');
    const tools = [h('div', { class: 'search' }, icon('search'), words), checkbox(t.handoffs.everywhere, everywhere)];
    this.element = split('handoffs', tools, this.#list.element, this.#page.element);
    this.#list.load('here');
  }

  show(place: Place): void {
    this.element.classList.toggle('has-item', place.id !== undefined);
    this.#list.markCurrent();
    this.#page.show(place);
  }

  refresh(): void {
    this.#list.refresh();
    this.#page.refresh();
  }
}
