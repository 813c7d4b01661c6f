// The keyboard's focus never falls to the page's body, from where Tab would start at the top again.

/** In the order in which they take a focus that has nowhere else to go. */
const LAST_RESORTS = ['dialog[open]:last-of-type', '.detail', '.split > aside', 'main'];
const KEY_ATTRIBUTES = ['data-key', 'name', 'href'];

/**
 * Notes where the focus is, if that is within `area`. The function that it returns puts a focus that has been lost
 * since on the same element, else on its successor with the same key, name or link, else on the region around it.
 */
export function holdFocus(area: HTMLElement): () => void {
  const held = document.activeElement;
  if (!(held instanceof HTMLElement) || held === document.body || !area.contains(held)) return () => {};
  const twins = twinSelector(held);
  const position = twins ? [...area.querySelectorAll(twins)].indexOf(held) : 0;
  const caret = caretIn(held);
  return () => {
    if (!isFocusLost()) return;
    const successors = twins ? [...area.querySelectorAll(twins)] : [];
    rescueFocus(held, successors[position], successors[0], area.closest('[tabindex], dialog'));
    const now = document.activeElement;
    if (caret && twins && isTextField(now) && now.matches(twins)) now.setSelectionRange(...caret);
  };
}

/** Gives a lost focus to the first of these that takes it, or else to the main region on screen. */
export function rescueFocus(...preferred: (Element | null | undefined)[]): void {
  for (const element of [...preferred, ...LAST_RESORTS.map((selector) => document.querySelector(selector))]) {
    if (!isFocusLost()) return;
    if (element instanceof HTMLElement) element.focus({ preventScroll: true });
  }
}

function isFocusLost(): boolean {
  const { activeElement, body } = document;
  return !activeElement || activeElement === body || !activeElement.checkVisibility();
}

function twinSelector(element: HTMLElement): string | undefined {
  const attribute = KEY_ATTRIBUTES.find((name) => element.hasAttribute(name));
  return attribute && `[${attribute}="${CSS.escape(element.getAttribute(attribute) ?? '')}"]`;
}

function caretIn(element: Element): [start: number, end: number | null] | undefined {
  if (!isTextField(element) || element.selectionStart === null) return undefined;
  return [element.selectionStart, element.selectionEnd];
}

function isTextField(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}
