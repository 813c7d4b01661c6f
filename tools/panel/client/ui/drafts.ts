// What a person has typed outlives its form: a closed dialog, an update, another language, a reload.
import { forThisTab } from '../storage.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
type Value = string | boolean;

/**
 * Gives each control with a `name` what was last typed into it under `key`, and remembers what is typed from now on.
 * Only what differs from the values that the form was made with is kept, so the rest follows the server.
 * A restored control fires `input` and `change`, so set its handlers first.
 */
export function keepDraft(key: string, form: HTMLElement): void {
  const controls = [...form.querySelectorAll<Control>(':is(input, textarea, select)[name]')];
  const initial = new Map(controls.map((control) => [control, valueIn(control)]));
  const draft = forThisTab.get<Record<string, Value>>(`draft.${key}`) ?? {};
  for (const [control, value] of initial) restore(control, draft[control.name] ?? value);

  const remember = (): void => {
    const changed = controls.filter((control) => valueIn(control) !== initial.get(control));
    const values = Object.fromEntries(changed.map((control) => [control.name, valueIn(control)]));
    forThisTab.put(`draft.${key}`, changed.length > 0 ? values : undefined);
  };
  remember();
  // A field that loses the focus as its form goes fires `change`, which would bring back a dropped draft.
  form.addEventListener('change', ({ target }) => target instanceof HTMLSelectElement && remember());
  form.addEventListener('input', remember);
}

export function hasDraft(key: string): boolean {
  return forThisTab.get(`draft.${key}`) !== undefined;
}

/** For a form that has been sent, or given up. */
export function dropDraft(key: string): void {
  forThisTab.put(`draft.${key}`, undefined);
}

function valueIn(control: Control): Value {
  return control instanceof HTMLInputElement && control.type === 'checkbox' ? control.checked : control.value;
}

function restore(control: Control, value: Value): void {
  const isGone = control instanceof HTMLSelectElement && ![...control.options].some((one) => one.value === value);
  if (isGone || control.disabled || valueIn(control) === value) return;
  if (typeof value === 'string') control.value = value;
  else if (control instanceof HTMLInputElement) control.checked = value;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
}
