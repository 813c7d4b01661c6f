import { projectOf } from '../../handoffs/filter.ts';
import type { Conversation } from '../../handoffs/listing.ts';
import { currentPlace, goTo, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { checkbox, field, setChoices } from '../ui/fields.ts';
import { icon } from '../ui/icons.ts';
import { withListOptions } from './address.ts';

const TYPING_PAUSE_MS = 250;

/** The search box and the filters. They change the address, and show what it says. */
export class ListTools {
  readonly content: Child;
  readonly #words = h('input', {
    type: 'search',
    placeholder: t.finding.search,
    'aria-label': t.finding.search,
    maxlength: 500,
  });
  readonly #everywhere = h('input');
  readonly #filters = {
    project: h('select', { 'aria-label': t.finding.project }),
    harness: h('select', { 'aria-label': t.finding.harness }),
    from: h('input', { type: 'date' }),
    to: h('input', { type: 'date' }),
  };
  #conversations: readonly Conversation[] = [];
  #typing: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.#words.oninput = () => {
      clearTimeout(this.#typing);
      this.#typing = setTimeout(() => this.#search(), TYPING_PAUSE_MS);
    };
    this.#everywhere.onchange = () => goTo(withListOptions({ scope: this.#everywhere.checked ? 'all' : '' }));
    for (const [name, control] of Object.entries(this.#filters)) {
      control.onchange = () => location.replace(withListOptions({ [name]: control.value }));
    }
    const { project, harness, from, to } = this.#filters;
    this.content = [
      h('div', { class: 'search' }, icon('search'), this.#words),
      h('div', { class: 'filters' }, project, harness, field(t.finding.from, from), field(t.finding.to, to)),
      checkbox(t.handoffs.everywhere, this.#everywhere),
    ];
  }

  show({ options: { q = '', scope, from = '', to = '' } }: Place): void {
    if (this.#typing === undefined && this.#words.value.trim() !== q) this.#words.value = q;
    this.#everywhere.checked = scope === 'all';
    // Setting a date, even to the same, would disturb the typing of its year.
    if (this.#filters.from.value !== from) this.#filters.from.value = from;
    if (this.#filters.to.value !== to) this.#filters.to.value = to;
    this.offer(this.#conversations);
  }

  /** The projects and harnesses to choose from are those of these conversations. */
  offer(conversations: readonly Conversation[]): void {
    this.#conversations = conversations;
    const { project = '', harness = '' } = currentPlace().options;
    const harnesses = conversations.map((conversation) => conversation.harness);
    offerNames(this.#filters.project, t.finding.anyProject, conversations.map(projectOf), project);
    offerNames(this.#filters.harness, t.finding.anyHarness, harnesses, harness);
  }

  /** It replaces the present entry of the history, or Back would undo the search letter by letter. */
  #search(): void {
    this.#typing = undefined;
    if (this.#words.isConnected) location.replace(withListOptions({ q: this.#words.value.trim() }));
  }
}

function offerNames(picker: HTMLSelectElement, any: string, names: readonly (string | null)[], chosen: string): void {
  const sorted = [...new Set([...names, chosen])].flatMap((name) => name || []).sort((a, b) => a.localeCompare(b));
  setChoices(picker, [['', any], ...sorted.map((name) => [name, name] as const)], chosen);
}
