import { objection } from '../api.ts';
import { type Attributes, type Child, fill, h } from './dom.ts';

export type Choices = readonly (readonly [value: string, label: string])[];

let fieldsMade = 0;

export function field(label: string, control: HTMLElement, hint?: Child): HTMLElement {
  control.id = `field-${++fieldsMade}`;
  const hintId = `${control.id}-hint`;
  if (hint) control.setAttribute('aria-describedby', hintId);
  const explanation = hint && h('small', { id: hintId }, hint);
  return h('div', { class: 'field' }, h('label', { for: control.id }, label), control, explanation);
}

export function checkbox(label: string, input: HTMLInputElement): HTMLElement {
  input.type = 'checkbox';
  return h('label', { class: 'checkbox' }, input, label);
}

export function select(choices: Choices, chosen: string, attributes: Attributes = {}): HTMLSelectElement {
  const element = h('select', attributes);
  setChoices(element, choices, chosen);
  return element;
}

export function setChoices(element: HTMLSelectElement, choices: Choices, chosen: string): void {
  fill(
    element,
    choices.map(([value, label]) => h('option', { value, selected: value === chosen }, label)),
  );
}

/** `undefined` where nothing was typed. */
export function typedIn({ value, disabled }: { value: string; disabled: boolean }): string | undefined {
  return (!disabled && value.trim()) || undefined;
}

/** What was typed into a field that must be filled. Otherwise it goes to that field, and throws `complaint`. */
export function demanded(control: HTMLInputElement | HTMLTextAreaElement, complaint: string): string {
  const typed = typedIn(control);
  if (typed !== undefined) return typed;
  control.setAttribute('aria-invalid', 'true');
  control.addEventListener('input', () => control.removeAttribute('aria-invalid'), { once: true });
  control.focus();
  throw objection(complaint);
}
