import { refusalOf } from '../api.ts';
import { t } from '../text/language.ts';
import { type Child, fill, h } from './dom.ts';
import { dropDraft, keepDraft } from './drafts.ts';
import { holdFocus, rescueFocus } from './focus.ts';
import { button, errorNotice, iconButton } from './parts.ts';

export interface Dialog {
  readonly element: HTMLDialogElement;
  readonly body: HTMLElement;
  /** Fires when the dialog closes. A request that is given it is called off then. */
  readonly closed: AbortSignal;
  close(): void;
}

export interface FormOptions {
  /** The key under which its named fields are kept until they are sent. */
  readonly draft: string;
  readonly fields: Child;
  readonly submitLabel: string;
  submit(): Promise<void>;
}

/** A modal dialog, so the browser itself holds the focus in it, and closes it on Escape. */
export function openDialog(title: string, className = '', tools?: Child): Dialog {
  const close = (): void => element.close();
  const body = h('div', { class: 'dialog-body' });
  const header = h('header', {}, h('h2', {}, title), tools, iconButton('close', t.dismiss, close));
  const element = h('dialog', { class: className, 'aria-label': title }, header, body);
  const closing = new AbortController();
  const restoreFocus = holdFocus(document.body);
  element.addEventListener('close', () => {
    closing.abort();
    element.remove();
    // The button that opened it may have been drawn anew meanwhile, or the address may have opened it.
    restoreFocus();
    rescueFocus();
  });
  document.body.append(element);
  element.showModal();
  return { element, body, closed: closing.signal, close };
}

export function dismissDialogs(): void {
  for (const dialog of document.querySelectorAll('dialog')) {
    // The screen that opened it is being left, and must not react to its closing.
    dialog.onclose = null;
    dialog.close();
  }
}

/** Fills the dialog with a form. */
export function showForm(dialog: Dialog, { submit, ...options }: FormOptions): void {
  const reportingLate = (): Promise<void> =>
    submit().catch((error) => {
      const isCalledOff = refusalOf(error).code === 'OFFLINE';
      if (dialog.closed.aborted && !isCalledOff) showMessage(options.submitLabel, errorNotice(error));
      throw error;
    });
  const form = draftForm({ ...options, submit: reportingLate }, button(t.cancel, dialog.close));
  fill(dialog.body, form);
  form.querySelector<HTMLElement>('input, textarea, button')?.focus();
}

/** A failure is shown in the form, and what was typed is kept until `submit` succeeds. */
export function draftForm({ draft, fields, submitLabel, submit }: FormOptions, wayOut: Child): HTMLFormElement {
  const problem = h('div', { class: 'problem' });
  const submitter = submitButton(submitLabel);
  const form = h('form', {}, h('div', { class: 'stack' }, fields), problem, h('footer', {}, wayOut, submitter));
  keepDraft(draft, form);
  onSubmit(form, submitter, () => {
    fill(problem);
    return submit().then(
      () => dropDraft(draft),
      (error) => fill(problem, errorNotice(error)),
    );
  });
  return form;
}

export function submitButton(label: string): HTMLButtonElement {
  return h('button', { type: 'submit', class: 'button primary', 'data-key': 'submit' }, label);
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
