import type { ShownSettings } from '../../settings.ts';
import { call } from '../api.ts';
import type { Screen } from '../place.ts';
import { t } from '../text/language.ts';
import { onSubmit, submitButton } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { Pane } from '../ui/pane.ts';
import { errorNotice, notice } from '../ui/parts.ts';
import { settingsFields } from './fields.ts';

export class SettingsScreen implements Screen {
  readonly #pane = new Pane<ShownSettings>({ className: 'page narrow', render: (settings) => this.#render(settings) });
  readonly #outcome = h('div', { class: 'grow' });
  readonly element = h('div', { class: 'detail' }, this.#pane.element);
  #hasUnsavedEdits = false;

  show(): void {
    this.#pane.show('settings', (signal) => call('GET /api/settings', {}, signal));
  }

  refresh(): void {
    if (!this.#hasUnsavedEdits) this.#pane.refresh();
  }

  #render(settings: ShownSettings): Child {
    const fields = settingsFields(settings);
    const submitter = submitButton(t.settings.save);
    submitter.dataset.key = 'save';
    const form = h(
      'form',
      { class: 'sections' },
      fields.content,
      h('div', { class: 'line' }, this.#outcome, submitter),
    );
    form.oninput = () => {
      this.#hasUnsavedEdits = true;
      fill(this.#outcome);
    };
    onSubmit(form, submitter, async () => {
      try {
        await call('POST /api/settings', fields.changes());
        this.#hasUnsavedEdits = false;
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
