import type { Conversation, ConversationListing, SearchResult } from '../../handoffs/listing.ts';
import type { Scope } from '../../requests.ts';
import { call } from '../api.ts';
import { currentPlace, linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { Pane } from '../ui/pane.ts';
import { emptyState, warningsNotice } from '../ui/parts.ts';
import { openIfNoneIs, RowLimit, row } from '../ui/split.ts';
import { relativeTime } from '../ui/time.ts';
import { endingBadge } from './ending.ts';
import { linkToTurn } from './timeline.ts';

const TYPING_PAUSE_MS = 250;

/** Sessions and handoffs. A search narrows them by title at once, and then adds the turns that match. */
export class ConversationList {
  readonly #limit = new RowLimit();
  readonly #conversations = new Pane<ConversationListing>({ render: (listing) => this.#render(listing) });
  readonly #hits = new Pane<SearchResult>({ render: (result) => hitRows(result, this.#words), keepsContent: true });
  readonly element = h('div', {}, this.#conversations.element, this.#hits.element);
  #words = '';
  #typing: ReturnType<typeof setTimeout> | undefined;

  load(scope: Scope['scope']): void {
    this.#conversations.show(String(scope), (signal) => call('GET /api/handoffs', { scope }, signal));
  }

  search(words: string): void {
    this.#words = words;
    this.#conversations.redraw();
    clearTimeout(this.#typing);
    const searchTurns = (): void => this.#hits.show(words, (signal) => call('GET /api/search', { words }, signal));
    if (words === '') this.#hits.showInstead(undefined);
    else this.#typing = setTimeout(searchTurns, TYPING_PAUSE_MS);
  }

  refresh(): void {
    this.#conversations.refresh();
    this.#hits.refresh();
  }

  markCurrent(): void {
    this.#conversations.redraw();
    this.#hits.redraw();
  }

  #render({ conversations, isCut, warnings }: ConversationListing): Child {
    openIfNoneIs(this.element, 'handoffs', conversations[0]?.reference);
    const words = this.#words.toLowerCase().split(/\s+/);
    const fitting = conversations.filter(({ title, reference, harness, project }) => {
      const searched = [title, reference, harness, project].join(' ').toLowerCase();
      return words.every((word) => searched.includes(word));
    });
    return [
      warningsNotice(warnings),
      conversations.length === 0 && emptyState('chat', t.handoffs.none, t.handoffs.noneHint),
      this.#limit.rows(
        fitting,
        (conversation) => conversationRow(conversation, this.#words),
        () => this.#conversations.redraw(),
      ),
      isCut && h('p', { class: 'remark' }, t.handoffs.olderSessions),
    ];
  }
}

function conversationRow(
  { reference, title, harness, ending, activeAt, project, behind }: Conversation,
  words: string,
): Child {
  const capture =
    project !== null &&
    h('span', { class: 'captured' }, icon('seal'), behind ? t.handoffs.behind : t.handoffs.captured);
  return row(
    {
      href: linkTo('handoffs', reference),
      title: highlighted(title, words),
      isCurrent: reference === currentPlace().id,
    },
    h(
      'span',
      { class: 'meta' },
      ending !== 'finished' && endingBadge(ending),
      h('span', {}, harness),
      relativeTime(activeAt),
      capture,
    ),
  );
}

function hitRows({ hits, isCut, warnings }: SearchResult, words: string): Child {
  const { id, options } = currentPlace();
  return [
    h('h2', { class: 'eyebrow remark' }, t.handoffs.hits),
    warningsNotice(warnings),
    hits.map(({ reference, title, seq, line, abandoned }) =>
      row(
        {
          href: linkToTurn(reference, seq),
          title: highlighted(line, words),
          isCurrent: reference === id && options.turn === String(seq),
        },
        h('span', { class: 'muted clipped' }, `#${seq} · ${abandoned ? `${t.timeline.abandoned} · ` : ''}${title}`),
      ),
    ),
    hits.length === 0 && h('p', { class: 'remark' }, t.handoffs.noHits),
    isCut && h('p', { class: 'remark' }, t.handoffs.moreHits),
  ];
}

function highlighted(text: string, words: string): Child {
  if (words === '') return text;
  const anyWord = words.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s+/g, '|');
  return text.split(new RegExp(`(${anyWord})`, 'i')).map((part, index) => (index % 2 ? h('mark', {}, part) : part));
}
