// The only way in which anything gets into the page. A string always becomes a text node, so none can become markup.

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
  appendAll(element, children);
  return element;
}

/** Replaces the content. What has a `data-key` keeps the focus, and stays open or shut, across the change. */
export function fill(container: HTMLElement, ...children: Child[]): void {
  const keyed = (): HTMLElement[] => [...container.querySelectorAll<HTMLElement>('[data-key]')];
  const folds = (): HTMLDetailsElement[] => keyed().filter((element) => element instanceof HTMLDetailsElement);
  const wasOpen = new Map(folds().map((fold) => [fold.dataset.key, fold.open]));
  const { activeElement } = document;
  const focused = activeElement instanceof HTMLElement && container.contains(activeElement) ? activeElement : undefined;

  container.replaceChildren();
  appendAll(container, children);
  for (const fold of folds()) fold.open = wasOpen.get(fold.dataset.key) ?? fold.open;
  const successor = focused?.isConnected
    ? focused
    : keyed().find(({ dataset }) => dataset.key === focused?.dataset.key);
  successor?.focus({ preventScroll: true });
}

function appendAll(parent: HTMLElement, children: readonly Child[]): void {
  for (const child of children) {
    if (!child) continue;
    if (typeof child === 'string' || child instanceof Node) parent.append(child);
    else appendAll(parent, child);
  }
}
