import type { Choices, Preview } from '../../continuation/dialog.ts';
import { t } from '../text/language.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { field } from '../ui/fields.ts';
import { button, facts } from '../ui/parts.ts';
import { routeFields } from '../ui/route-fields.ts';

/** What the person decides about a continuation. */
export class ContinueFields {
  readonly content: Child;
  readonly #route: ReturnType<typeof routeFields>;
  readonly #supplement = h('textarea', { name: 'supplement', rows: 6, placeholder: t.continuation.supplementHint });
  readonly #counter = h('span');
  readonly #maxChars: number;

  constructor(preview: Preview, onChange: () => void, onOtherFolder: () => void) {
    const { harnesses, harness, model, reasoningEffort, title, cwd } = preview;
    this.#maxChars = preview.maxSupplementChars;
    this.#route = routeFields(harnesses, { harness, model: model ?? undefined, effort: reasoningEffort ?? undefined });
    this.#route.element.onchange = onChange;
    this.#supplement.oninput = () => {
      this.#count();
      onChange();
    };
    this.#count();
    const otherFolder = button(t.workplace.change, onOtherFolder, { class: 'button small' });
    this.content = [
      facts([
        [t.continuation.sessionTitle, title],
        [t.folder, h('span', { class: 'line' }, h('span', { class: 'mono grow' }, cwd), otherFolder)],
      ]),
      this.#route.element,
      field(t.continuation.supplement, this.#supplement, this.#counter),
    ];
  }

  /** An empty model or effort is sent as such: left out, it would mean the source's. */
  chosen(): Omit<Choices, 'sessionId' | 'draftId'> {
    const { harness, model = '', effort = '' } = this.#route.chosen();
    return { harness, model, reasoningEffort: effort, supplement: this.#supplement.value };
  }

  isTooLong(): boolean {
    return this.#length() > this.#maxChars;
  }

  isWriting(): boolean {
    return document.activeElement === this.#supplement;
  }

  focus(): void {
    this.#supplement.focus();
  }

  /** Not `maxlength`, which counts an emoji twice and cuts a pasted text without a word. */
  #count(): void {
    fill(this.#counter, t.continuation.used(this.#length(), this.#maxChars));
    this.#counter.classList.toggle('over', this.isTooLong());
    this.#supplement.setCustomValidity(this.isTooLong() ? t.continuation.tooLong(this.#maxChars) : '');
  }

  #length(): number {
    return [...this.#supplement.value].length;
  }
}
