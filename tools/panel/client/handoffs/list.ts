import { fitsFilter } from '../../handoffs/filter.ts';
import type { ConversationListing } from '../../handoffs/listing.ts';
import type { Findings, FindRequest } from '../../handoffs/search.ts';
import { call } from '../api.ts';
import { currentPlace, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { Pane } from '../ui/pane.ts';
import { emptyState, warningsNotice } from '../ui/parts.ts';
import { openIfNoneIs, RowLimit } from '../ui/split.ts';
import { filterOf, withListOptions } from './address.ts';
import { ListTools } from './list-tools.ts';
import { conversationRow } from './rows.ts';

/** Sessions and handoffs, the newest first, or those that a search finds, the best first. */
export class ConversationList {
  readonly #tools = new ListTools();
  readonly #limit = new RowLimit();
  readonly #listing = new Pane<ConversationListing>({ render: (listing) => this.#renderListing(listing) });
  readonly #findings = new Pane<Findings>({
    loadingText: t.finding.searching,
    render: (findings) => this.#renderFindings(findings),
  });
  readonly #onChange: () => void;
  readonly tools = this.#tools.content;
  readonly element = h('div', {}, this.#listing.element, this.#findings.element);

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  show(place: Place): void {
    const words = place.options.q?.trim() ?? '';
    const scope = place.options.scope === 'all' ? 'all' : 'here';
    const request: FindRequest = { words, scope, ...filterOf(place) };
    this.#tools.show(place);
    this.#listing.element.hidden = words !== '';
    this.#listing.show(scope, (signal) => call('GET /api/handoffs', { scope }, signal));
    if (words === '') this.#findings.showInstead(undefined);
    else this.#findings.show(JSON.stringify(request), (signal) => call('GET /api/find', request, signal));
    this.#listing.redraw();
    this.#findings.redraw();
  }

  refresh(): void {
    this.#listing.refresh();
    this.#findings.refresh();
  }

  #renderListing({ conversations, isCut, warnings }: ConversationListing): Child {
    this.#tools.offer(conversations);
    if (this.#listing.element.hidden) return undefined;
    const filter = filterOf(currentPlace());
    const fitting = conversations.filter((conversation) => fitsFilter(conversation, filter));
    openIfNoneIs(this.element, 'handoffs', fitting[0]?.reference);
    return [
      warningsNotice(warnings),
      conversations.length === 0 && emptyState('chat', t.handoffs.none, t.handoffs.noneHint, widening()),
      conversations.length > 0 && fitting.length === 0 && emptyState('search', t.finding.noneFits, '', widening()),
      this.#limit.rows(
        fitting,
        (conversation) => conversationRow({ conversation, lines: [] }, '', this.#onChange),
        () => this.#listing.redraw(),
      ),
      isCut && h('p', { class: 'remark' }, t.finding.olderSessions),
    ];
  }

  #renderFindings({ found, damaged, isCut, warnings }: Findings): Child {
    const words = currentPlace().options.q ?? '';
    return [
      found.map((one) => conversationRow(one, words, this.#onChange)),
      found.length === 0 && emptyState('search', t.finding.noMatch, '', widening()),
      isCut && h('p', { class: 'remark' }, t.finding.moreMatch),
      damaged.length > 0 && h('h2', { class: 'eyebrow remark' }, t.finding.notSearched),
      damaged.map((conversation) => conversationRow({ conversation, lines: [] }, '', this.#onChange)),
      warningsNotice(warnings),
    ];
  }
}

/** The next thing to try where nothing is listed. */
function widening(): Child {
  const place = currentPlace();
  const link = (href: string, label: string): Child => h('a', { class: 'button', href }, label);
  const isFiltered = Object.values(filterOf(place)).some(Boolean);
  if (isFiltered) return link(withListOptions({ project: '', harness: '', from: '', to: '' }), t.finding.clear);
  return place.options.scope !== 'all' && link(withListOptions({ scope: 'all' }), t.finding.tryEverywhere);
}
