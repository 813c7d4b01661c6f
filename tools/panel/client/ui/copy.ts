import { t } from '../text/language.ts';
import { fill, h } from './dom.ts';
import { icon } from './icons.ts';
import { button } from './parts.ts';

const CONFIRMATION_MS = 2_000;

export function commandBox(command: string): HTMLElement {
  const code = h('code', {}, command);
  return h('div', { class: 'command' }, code, copyButton(code));
}

/** Where the browser refuses the clipboard, the text is selected, to be copied by hand. */
export function copyButton(source: HTMLElement): HTMLButtonElement {
  const label = h('span', { 'aria-live': 'polite' }, t.copy);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(source.textContent ?? '');
      fill(label, t.copied);
    } catch {
      getSelection()?.selectAllChildren(source);
      fill(label, t.selected);
    }
    setTimeout(() => fill(label, t.copy), CONFIRMATION_MS);
  };
  return button([icon('copy'), label], copy, { class: 'button small' });
}
