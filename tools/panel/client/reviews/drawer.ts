import type { Changes, ChangesQuery, ShownFile } from '../../reviews/changes.ts';
import { call } from '../api.ts';
import { currentPlace, goTo, linkTo, type Place } from '../place.ts';
import { t } from '../text/language.ts';
import { type Dialog, openDialog } from '../ui/dialog.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { setChoices } from '../ui/fields.ts';
import { Pane } from '../ui/pane.ts';
import { button, emptyState } from '../ui/parts.ts';
import { diffFile, findingCount } from './diff-file.ts';
import { findingNote } from './findings.ts';

const ALL_ROUNDS = 'all';

/** Open for as long as the address has `changes`: `all`, or a round's number. `finding` scrolls to that one. */
export class ChangesDrawer {
  readonly #range = h('select', { 'aria-label': t.changes.range });
  readonly #pane = new Pane<Changes>({
    className: 'changes',
    render: (changes) => this.#render(changes),
    onShown: () => this.#revealFinding(),
  });
  #dialog: Dialog | undefined;
  #query: ChangesQuery = { id: '' };
  #rounds = 0;

  follow({ id, options: { changes } }: Place): void {
    if (id === undefined || changes === undefined) {
      this.#dialog?.close();
      this.#dialog = undefined;
      this.#pane.showInstead(undefined);
      return;
    }
    const query = { id, round: changes === ALL_ROUNDS ? undefined : changes };
    this.#query = query;
    this.#dialog ??= this.#open();
    this.setRounds(this.#rounds);
    this.#pane.show(`${id} ${changes}`, (signal) => call('GET /api/review/changes', query, signal));
  }

  setRounds(rounds: number): void {
    this.#rounds = rounds;
    const each = Array.from({ length: rounds }, (_, index) => [`${index + 1}`, t.reviews.round(index + 1)] as const);
    setChoices(this.#range, [[ALL_ROUNDS, t.changes.sinceBase], ...each], this.#query.round ?? ALL_ROUNDS);
  }

  refresh(): void {
    this.#pane.refresh();
  }

  #open(): Dialog {
    const dialog = openDialog(t.changes.title, 'drawer', this.#range);
    fill(dialog.body, this.#pane.element);
    this.#range.onchange = () => goTo(linkTo('reviews', this.#query.id, { changes: this.#range.value }));
    dialog.element.onclick = ({ target }) => {
      const isOnBackdrop = target === dialog.element;
      if (isOnBackdrop) dialog.close();
    };
    dialog.element.onclose = () => {
      if (this.#dialog === dialog) goTo(linkTo('reviews', this.#query.id));
    };
    return dialog;
  }

  #render({ files, findings }: Changes): Child {
    if (files.length + findings.length === 0) return emptyState('diff', t.changes.none);
    const sections = files.map((file) => ({ file, element: diffFile(file, this.#query) }));
    return [
      h('nav', { 'aria-label': t.changes.files(files.length) }, sections.map(fileButton)),
      h(
        'div',
        { class: 'diffs', 'data-scroll': 'diffs' },
        findings.map((finding) => findingNote(finding, true)),
        sections.map(({ element }) => element),
      ),
    ];
  }

  #revealFinding(): void {
    const notes = [...this.#pane.element.querySelectorAll<HTMLElement>('[data-finding]')];
    const wanted = notes.find(({ dataset }) => dataset.finding === currentPlace().options.finding);
    wanted?.scrollIntoView({ block: 'center' });
    wanted?.focus({ preventScroll: true });
  }
}

function fileButton({ file, element }: { file: ShownFile; element: HTMLDetailsElement }): Child {
  const reveal = (): void => {
    element.open = true;
    element.scrollIntoView();
    element.querySelector('summary')?.focus({ preventScroll: true });
  };
  const nameStart = file.path.lastIndexOf('/') + 1;
  const name = h(
    'span',
    { class: 'grow clipped' },
    file.path.slice(nameStart),
    h('small', {}, file.path.slice(0, nameStart)),
  );
  return button([name, findingCount(file)], reveal, { class: `file ${file.status}`, title: file.path });
}
