import { t } from '../text/language.ts';
import { type Child, fill, h } from './dom.ts';
import { button, errorNotice, iconButton } from './parts.ts';

export interface Dialog {
  readonly element: HTMLDialogElement;
  readonly body: HTMLElement;
  close(): void;
}

interface FormOptions {
  readonly fields: Child;
  readonly submitLabel: string;
  submit(): Promise<void>;
}

/** A modal dialog, so the browser itself holds the focus in it, closes it on Escape and hands the focus back. */
export function openDialog(title: string, className = '', tools?: Child): Dialog {
  const close = (): void => element.close();
  const body = h('div', { class: 'dialog-body' });
  const header = h('header', {}, h('h2', {}, title), tools, iconButton('close', t.dismiss, close));
  const element = h('dialog', { class: className, 'aria-label': title }, header, body);
  element.addEventListener('close', () => element.remove());
  document.body.append(element);
  element.showModal();
  return { element, body, close };
}

/** Fills the dialog with a form. A failure is shown in it, and what was typed stays. */
export function showForm(dialog: Dialog, { fields, submitLabel, submit }: FormOptions): void {
  const problem = h('div', { class: 'problem' });
  const submitter = submitButton(submitLabel);
  const footer = h('footer', {}, button(t.cancel, dialog.close), submitter);
  const form = h('form', {}, h('div', { class: 'stack' }, fields), problem, footer);
  onSubmit(form, submitter, () => {
    fill(problem);
    return submit().catch((error) => {
      // Checks may run for minutes, and the dialog may have been closed by then.
      if (dialog.element.open) fill(problem, errorNotice(error));
      else showMessage(submitLabel, errorNotice(error));
    });
  });
  fill(dialog.body, form);
  form.querySelector<HTMLElement>('input, textarea, button')?.focus();
}

export function submitButton(label: string): HTMLButtonElement {
  return h('button', { type: 'submit', class: 'button primary' }, label);
}

export function onSubmit(form: HTMLFormElement, submitter: HTMLButtonElement, submit: () => Promise<void>): void {
  form.onsubmit = (event) => {
    event.preventDefault();
    void whileBusy(submitter, submit);
  };
}

/** Ignores a second press until the work is over. A disabled button would drop the keyboard's focus. */
export async function whileBusy(control: HTMLElement, work: () => Promise<void>): Promise<void> {
  if (control.hasAttribute('aria-busy')) return;
  control.setAttribute('aria-busy', 'true');
  try {
    await work();
  } finally {
    control.removeAttribute('aria-busy');
  }
}

export function showMessage(title: string, content: Child): void {
  fill(openDialog(title).body, h('div', { class: 'stack' }, content));
}

/** A button that calls the server. A failure opens a dialog, since the button may be gone by then. */
export function actionButton(label: string, act: () => Promise<void>, isPrimary = false): HTMLButtonElement {
  const report = (error: unknown): void => showMessage(label, errorNotice(error));
  const attributes = { class: isPrimary ? 'button primary' : 'button', 'data-key': label };
  const control = button(label, () => void whileBusy(control, () => act().catch(report)), attributes);
  return control;
}
