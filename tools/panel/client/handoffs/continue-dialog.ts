import type { FolderQuestion, NewSession } from '../../continuation/create.ts';
import type { Choices, Preview } from '../../continuation/dialog.ts';
import { call, refusalOf } from '../api.ts';
import { t } from '../text/language.ts';
import { type Dialog, onSubmit, openDialog, submitButton, whileBusy } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { dropDraft, keepDraft } from '../ui/drafts.ts';
import { button, errorNotice, loadingState, warningsNotice } from '../ui/parts.ts';
import { ContinueFields } from './continue-fields.ts';
import { repairButton } from './damage.ts';
import { showFolderForm } from './folder-form.ts';
import { newSession } from './new-session.ts';

export function openContinueDialog(sessionId: string, onCreated: () => void): void {
  void new ContinueDialog(sessionId, onCreated).preview();
}

class ContinueDialog {
  readonly #dialog: Dialog = openDialog(t.continuation.title);
  readonly #prompt = h('textarea', { class: 'prompt', readonly: true, 'aria-label': t.continuation.prompt });
  readonly #size = h('span', { class: 'muted' });
  readonly #problem = h('div', { class: 'problem' });
  readonly #submitter = submitButton(t.continuation.submit);
  readonly #sessionId: string;
  readonly #onCreated: () => void;
  #draftId = '';
  #folderQuestion: FolderQuestion | null = null;
  /** Set once the person has chosen a folder. */
  #cwd: string | undefined;
  #rendering: AbortController | undefined;

  constructor(sessionId: string, onCreated: () => void) {
    this.#sessionId = sessionId;
    this.#onCreated = onCreated;
  }

  async preview(): Promise<void> {
    this.#dialog.element.classList.add('wide');
    fill(this.#dialog.body, loadingState(t.continuation.preparing));
    try {
      const preview = await this.#requestPreview(this.#cwd);
      this.#folderQuestion = preview.folderQuestion;
      if (preview.folderQuestion) this.#askForFolder(undefined);
      else this.#showForm(preview);
    } catch (error) {
      const again = (): void => void this.preview();
      const isDamaged = refusalOf(error).code === 'CORRUPT';
      this.#showOnly(errorNotice(error, isDamaged ? repairButton(this.#sessionId, again) : button(t.retry, again)));
    }
  }

  #requestPreview(cwd: string | undefined): Promise<Preview> {
    return call('POST /api/continuation/preview', { sessionId: this.#sessionId, cwd });
  }

  #askForFolder(present: string | undefined): void {
    const choose = async (folder: string): Promise<void> => {
      const preview = await this.#requestPreview(folder);
      this.#cwd = preview.cwd;
      this.#showForm(preview);
    };
    showFolderForm(this.#dialog, { sessionId: this.#sessionId, question: this.#folderQuestion, present, choose });
  }

  #showForm(preview: Preview): void {
    this.#draftId = preview.draftId;
    this.#dialog.element.classList.add('wide');
    const onChange = (): void => void this.#renderPrompt(fields);
    const fields = new ContinueFields(preview, onChange, () => this.#askForFolder(preview.cwd));
    const promptHeading = h(
      'div',
      { class: 'line' },
      h('span', { class: 'eyebrow grow' }, t.continuation.prompt),
      this.#size,
    );
    const halves = [
      h('div', { class: 'stack' }, fields.content, warningsNotice(preview.warnings)),
      h('div', { class: 'prompt-half' }, promptHeading, this.#prompt),
    ];
    const footer = h(
      'footer',
      {},
      h('p', { class: 'muted grow' }, t.continuation.hint),
      button(t.cancel, this.#dialog.close),
      this.#submitter,
    );
    const form = h('form', {}, h('div', { class: 'halves' }, halves), this.#problem, footer);
    onSubmit(form, this.#submitter, () => this.#start(fields));
    fill(this.#dialog.body, form);
    this.#showPrompt(preview.prompt);
    keepDraft(`continue ${this.#sessionId}`, form);
    fields.focus();
  }

  #choices(fields: ContinueFields): Choices {
    return { sessionId: this.#sessionId, draftId: this.#draftId, ...fields.chosen() };
  }

  async #renderPrompt(fields: ContinueFields): Promise<void> {
    this.#rendering?.abort();
    const rendering = new AbortController();
    this.#rendering = rendering;
    if (fields.isTooLong()) return;
    try {
      const { prompt } = await call('POST /api/continuation/prompt', this.#choices(fields), rendering.signal);
      this.#showPrompt(prompt);
      // The supplement is the prompt's end, and its writer wants to see it arrive.
      if (fields.isWriting()) this.#prompt.scrollTop = this.#prompt.scrollHeight;
    } catch (error) {
      if (!rendering.signal.aborted) this.#showProblem(error, fields);
    }
  }

  #showPrompt(prompt: string): void {
    this.#prompt.textContent = prompt;
    fill(this.#size, t.continuation.size(prompt.length));
  }

  async #start(fields: ContinueFields): Promise<void> {
    this.#rendering?.abort();
    fill(this.#problem);
    try {
      this.#showSession(await call('POST /api/continuation/start', this.#choices(fields)));
    } catch (error) {
      const { sessionId, command = null, code } = refusalOf(error);
      fill(this.#submitter, code === 'DRAFT_EXPIRED' ? t.continuation.submit : t.retry);
      // Where the session exists, another try would make a second one.
      if (sessionId === undefined) this.#showProblem(error, fields);
      else this.#showSession({ sessionId, command, created: true }, errorNotice(error));
    }
  }

  #showSession(session: NewSession, problem?: Child): void {
    this.#showOnly(newSession(session, this.#dialog.close, problem));
    dropDraft(`continue ${this.#sessionId}`);
    // It may have been closed meanwhile, and a session that was created must not go unseen.
    if (!this.#dialog.element.open) document.body.appendChild(this.#dialog.element).showModal();
    this.#onCreated();
  }

  #showProblem(error: unknown, fields: ContinueFields): void {
    const { code, started } = refusalOf(error);
    const renew = button(t.continuation.renew, () => void whileBusy(renew, () => this.#renewDraft(fields)));
    // An earlier try has succeeded, and only its answer was lost.
    if (started) this.#showSession(started);
    else fill(this.#problem, errorNotice(error, code === 'DRAFT_EXPIRED' && renew));
  }

  /** Keeps what was chosen and typed. */
  async #renewDraft(fields: ContinueFields): Promise<void> {
    try {
      this.#draftId = (await this.#requestPreview(this.#cwd)).draftId;
      fill(this.#problem);
      fields.focus();
      await this.#renderPrompt(fields);
    } catch (error) {
      this.#showProblem(error, fields);
    }
  }

  #showOnly(content: Child): void {
    const { element, body } = this.#dialog;
    element.classList.remove('wide');
    fill(body, h('div', { class: 'stack' }, content));
    body.querySelector('button')?.focus();
  }
}
