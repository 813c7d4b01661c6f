import type { Place, Screen } from '../place.ts';
import { split } from '../ui/split.ts';
import { linkToHandoff } from './address.ts';
import { HandoffPage } from './detail.ts';
import { ConversationList } from './list.ts';

export class HandoffsScreen implements Screen {
  readonly #list = new ConversationList(() => this.refresh());
  readonly #page = new HandoffPage(() => this.refresh());
  readonly element = split('handoffs', this.#list.tools, this.#list.element, this.#page.element);

  show(place: Place): void {
    this.element.classList.toggle('has-item', place.id !== undefined);
    this.element.querySelector('.back')?.setAttribute('href', linkToHandoff(undefined));
    this.#list.show(place);
    this.#page.show(place);
  }

  refresh(): void {
    this.#list.refresh();
    this.#page.refresh();
  }
}
