// The only way in which anything gets into the page. A string always becomes a text node, so none can become markup.
import { holdFocus } from './focus.ts';
import { holdScroll } from './scroll.ts';

export type Child = Node | string | false | null | undefined | readonly Child[];

/** `true` sets an attribute with no value; `false` and `undefined` leave it out. */
export type Attributes = Readonly<Record<string, string | number | boolean | undefined>>;

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  for (const node of nodesOf(children)) element.append(node);
  return element;
}

/** Replaces the content, and keeps the reader's place: the focus, the scroll, and which keyed folds are open. */
export function fill(container: HTMLElement, ...children: Child[]): void {
  const folds = (): HTMLDetailsElement[] => [...container.querySelectorAll<HTMLDetailsElement>('details[data-key]')];
  const wasOpen = new Map(folds().map((fold) => [fold.dataset.key, fold.open]));
  const [restoreScroll, restoreFocus] = [holdScroll(container), holdFocus(container)];

  setChildren(container, nodesOf(children));
  for (const fold of folds()) fold.open = wasOpen.get(fold.dataset.key) ?? fold.open;
  restoreScroll();
  restoreFocus();
}

/** A node that stays is not taken out and put back, which would have it laid out anew. */
function setChildren(parent: HTMLElement, nodes: readonly Node[]): void {
  const staying = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next: Node | null = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function nodesOf(children: readonly Child[]): Node[] {
  return children.flatMap((child) => {
    if (!child) return [];
    if (typeof child === 'string') return document.createTextNode(child);
    return child instanceof Node ? child : nodesOf(child);
  });
}
