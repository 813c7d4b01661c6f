import type { ShownSettings } from '../../settings.ts';
import { call } from '../api.ts';
import type { Screen } from '../place.ts';
import { t } from '../text/language.ts';
import { onSubmit, submitButton } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { dropDraft, hasDraft, keepDraft } from '../ui/drafts.ts';
import { Pane } from '../ui/pane.ts';
import { button, errorNotice, notice } from '../ui/parts.ts';
import { settingsFields } from './fields.ts';

const DRAFT = 'settings';

export class SettingsScreen implements Screen {
  readonly #pane = new Pane<ShownSettings>({ className: 'page narrow', render: (settings) => this.#render(settings) });
  readonly #outcome = h('div', { class: 'grow' });
  readonly element = h('div', { class: 'detail', tabindex: -1, 'data-scroll': 'settings' }, this.#pane.element);

  show(): void {
    this.#pane.show('settings', (signal) => call('GET /api/settings', {}, signal));
  }

  refresh(): void {
    this.#pane.refresh();
  }

  #render(settings: ShownSettings): Child {
    const fields = settingsFields(settings);
    const submitter = submitButton(t.settings.save);
    const discard = button(t.drafts.discard, () => {
      dropDraft(DRAFT);
      fill(this.#outcome);
      this.#pane.redraw();
    });
    const bar = h('div', { class: 'line save-bar' }, this.#outcome, discard, submitter);
    const form = h('form', { class: 'sections' }, fields.content, bar);
    keepDraft(DRAFT, form);
    const noteEdits = (): void => {
      discard.hidden = !hasDraft(DRAFT);
      fill(this.#outcome, hasDraft(DRAFT) && h('span', { class: 'muted' }, t.drafts.unsaved));
    };
    discard.hidden = !hasDraft(DRAFT);
    if (hasDraft(DRAFT)) noteEdits();
    form.oninput = noteEdits;
    onSubmit(form, submitter, async () => {
      try {
        await call('POST /api/settings', fields.changes());
        dropDraft(DRAFT);
        discard.hidden = true;
        fill(this.#outcome, notice('good', t.settings.saved));
        this.refresh();
      } catch (error) {
        fill(this.#outcome, errorNotice(error));
      }
    });
    const where = h('p', { class: 'muted' }, `${t.settings.hint} `, h('span', { class: 'mono' }, settings.file));
    return [h('header', {}, h('h1', {}, t.sections.settings), where), form];
  }
}
