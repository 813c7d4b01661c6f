import type { Changes, ChangesQuery, ShownFile } from '../../../reviews/changes.ts';
import { call } from '../../api.ts';
import { currentPlace, goTo, linkTo, type Place } from '../../place.ts';
import { prefer, preferred } from '../../preferences.ts';
import { t } from '../../text/language.ts';
import { type Dialog, openDialog } from '../../ui/dialog.ts';
import { type Child, fill, h } from '../../ui/dom.ts';
import { select } from '../../ui/fields.ts';
import { Pane } from '../../ui/pane.ts';
import { emptyState, loadingState } from '../../ui/parts.ts';
import { resumeScroll } from '../../ui/scroll.ts';
import { editsNotice } from '../edits.ts';
import { findingNote } from '../findings.ts';
import { verdictButtons } from '../reviewing/card.ts';
import type { Desk } from '../reviewing/desk.ts';
import { DiffFile } from './diff-file.ts';
import { fileList } from './file-list.ts';
import { markFor, setViewed, viewedIn } from './viewed.ts';

const ALL_ROUNDS = 'all';

/** Open for as long as the address has `changes`: `all`, or a round's number. `finding` scrolls to that one. */
export class ChangesDrawer {
  readonly #tools = h('div', { class: 'line' });
  readonly #list = h('nav', { 'data-scroll': 'files' });
  readonly #diffs = h('div', { class: 'diffs', 'data-scroll': 'diffs' });
  readonly #pane = new Pane<Changes>({
    className: 'changes',
    render: (changes) => this.#render(changes),
    onShown: () => this.#revealFinding(),
  });
  #files = new Map<string, DiffFile>();
  #dialog: Dialog | undefined;
  #query: ChangesQuery = { id: '' };
  #desk: Desk | undefined;

  follow({ id, options: { changes } }: Place): void {
    if (id === undefined || changes === undefined) {
      this.#dialog?.close();
      this.#dialog = undefined;
      this.#pane.showInstead(undefined);
      return;
    }
    const query = { id, round: changes === ALL_ROUNDS ? undefined : changes };
    if (id !== this.#query.id || query.round !== this.#query.round) this.#files = new Map();
    this.#query = query;
    this.#dialog ??= this.#open();
    this.#drawTools();
    this.#pane.show(`${id} ${changes}`, (signal) => call('GET /api/review/changes', query, signal));
  }

  /** The review loads apart from its changes, and either may come first. */
  setDesk(desk: Desk | undefined): void {
    const isFirst = !this.#desk;
    this.#desk = desk;
    this.#drawTools();
    this.#pane.redraw();
    if (!isFirst) return;
    this.#revealFinding();
    resumeScroll();
  }

  refresh(): void {
    this.#pane.refresh();
  }

  #open(): Dialog {
    const dialog = openDialog(t.changes.title, 'drawer', this.#tools);
    fill(dialog.body, this.#pane.element);
    // Not a click, which a drag over the lines' numbers would also be if it ended out there.
    dialog.element.onpointerdown = ({ target }) => {
      const isOnBackdrop = target === dialog.element;
      if (isOnBackdrop) dialog.close();
    };
    dialog.element.onclose = () => {
      if (this.#dialog === dialog) goTo(linkTo('reviews', this.#query.id));
    };
    return dialog;
  }

  #drawTools(): void {
    const numbers = this.#desk?.review.rounds.map(({ round }) => [`${round}`, t.reviews.round(round)] as const) ?? [];
    const range = select([[ALL_ROUNDS, t.changes.sinceBase], ...numbers], this.#query.round ?? ALL_ROUNDS, {
      'aria-label': t.changes.range,
      name: 'range',
    });
    range.onchange = () => goTo(linkTo('reviews', this.#query.id, { changes: range.value }));
    const layout = select(Object.entries(t.changes.layouts), preferred('layout') ?? '', {
      'aria-label': t.changes.layout,
      name: 'layout',
    });
    layout.onchange = () => {
      prefer('layout', layout.value);
      this.#pane.redraw();
    };
    fill(this.#tools, range, layout, this.#desk && verdictButtons(this.#desk));
  }

  #render({ files, findings, round }: Changes): Child {
    const desk = this.#desk;
    if (!desk) return loadingState();
    if (files.length + findings.length === 0) return emptyState('diff', t.changes.none);
    const { id } = desk.review;
    const isCurrent = round === desk.review.round;
    const common = {
      desk,
      takesFindings: isCurrent && desk.shown.allowed.verdict,
      isSideBySide: preferred('layout') === 'sideBySide',
    };
    const isViewed = viewedIn(id);
    const draw = (file: ShownFile): HTMLDetailsElement => {
      const onViewed = (isNow: boolean): void => {
        setViewed(id, file, isNow);
        fill(this.#list, fileList(desk, sections));
      };
      const setting = { ...common, file, isViewed: isViewed(file), onViewed };
      const view = this.#files.get(markFor(file)) ?? new DiffFile(this.#query, setting);
      this.#files.set(markFor(file), view);
      return view.draw(setting);
    };
    const sections = files.map((file) => ({ file, element: draw(file) }));
    this.#list.ariaLabel = t.changes.files(files.length);
    fill(this.#list, fileList(desk, sections));
    fill(
      this.#diffs,
      isCurrent && editsNotice(desk.shown),
      findings.map((finding) => findingNote(desk, finding)),
      sections.map(({ element }) => element),
    );
    return [this.#list, this.#diffs];
  }

  #revealFinding(): void {
    const notes = [...this.#pane.element.querySelectorAll<HTMLElement>('[data-finding]')];
    const wanted = notes.find(({ dataset }) => dataset.finding === currentPlace().options.finding);
    wanted?.closest('details')?.setAttribute('open', '');
    wanted?.scrollIntoView({ block: 'center' });
    wanted?.focus({ preventScroll: true });
  }
}
