// A list beside the item that is open. On a narrow window only one of the two shows at a time.
import { currentPlace, linkTo, type Section } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from './dom.ts';
import { icon } from './icons.ts';
import { button } from './parts.ts';

const ROWS_AT_ONCE = 200;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

interface Row {
  readonly href: string;
  readonly title: Child;
  readonly isCurrent: boolean;
}

export function split(section: Section, tools: Child, list: Child, detail: HTMLElement): HTMLElement {
  const aside = h(
    'aside',
    { 'aria-label': t.sections[section], tabindex: -1 },
    h('div', { class: 'tools' }, tools),
    h('div', { class: 'list', 'data-scroll': `${section} list` }, list),
  );
  const back = h('a', { class: 'back', href: linkTo(section) }, icon('previous'), t.sections[section]);
  const item = h('div', { class: 'detail', tabindex: -1, 'data-scroll': section }, back, detail);
  aside.onkeydown = (event) => {
    const leavesList = event.key === 'ArrowRight' && event.target instanceof HTMLAnchorElement;
    if (leavesList) item.focus();
    else moveAmongRows(aside, event);
  };
  return h('div', { class: 'split' }, aside, item);
}

/** Where the list and the item show side by side, half the window would otherwise stay blank. */
export function openIfNoneIs(list: HTMLElement, section: Section, id: string | undefined): void {
  const detail = list.closest('.split')?.querySelector('.detail');
  const hasRoom = list.isConnected && detail?.checkVisibility();
  const place = currentPlace();
  if (hasRoom && id !== undefined && place.id === undefined) location.replace(linkTo(section, id, place.options));
}

export function row({ href, title, isCurrent }: Row, ...below: Child[]): HTMLElement {
  const attributes = { class: 'row', href, 'aria-current': isCurrent && 'true', 'data-key': href };
  return h('a', attributes, h('span', { class: 'row-title' }, title), below);
}

/** Draws a long list a part at a time, and remembers how far the reader has come. */
export class RowLimit {
  #limit = ROWS_AT_ONCE;

  rows<Item>(items: readonly Item[], render: (item: Item) => Child, redraw: () => void): Child {
    const more = (): void => {
      this.#limit += ROWS_AT_ONCE;
      redraw();
    };
    const hidden = items.length - this.#limit;
    return [
      items.slice(0, this.#limit).map(render),
      hidden > 0 && button(t.showMore(hidden), more, { class: 'button more', 'data-key': 'more' }),
    ];
  }
}

function moveAmongRows(aside: HTMLElement, event: KeyboardEvent): void {
  const step = STEPS[event.key];
  const stops = [...aside.querySelectorAll<HTMLElement>('input[type=search], .row')];
  const here = stops.findIndex((stop) => stop.contains(document.activeElement));
  const next = step === undefined || here < 0 ? undefined : stops[here + step];
  if (!next) return;
  event.preventDefault();
  next.focus();
}
