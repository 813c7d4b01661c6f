import type { Finding } from '../../../../review/model/review.ts';
import type { ChangesQuery, ShownFile } from '../../../reviews/changes.ts';
import type { DiffRow } from '../../../reviews/diff-rows.ts';
import { call } from '../../api.ts';
import { diffTable } from '../../diff/table.ts';
import { linkTo } from '../../place.ts';
import { t } from '../../text/language.ts';
import { actionButton } from '../../ui/dialog.ts';
import { type Child, fill, h } from '../../ui/dom.ts';
import { checkbox } from '../../ui/fields.ts';
import { badge, button, fold, lineCounts } from '../../ui/parts.ts';
import { findingNote } from '../findings.ts';
import { openClaimDialog } from '../reviewing/claim-dialogs.ts';
import type { Desk, UnsentFinding } from '../reviewing/desk.ts';
import { findingComposer, openFindingDialog } from '../reviewing/finding-form.ts';
import { unsentNote } from '../reviewing/unsent-note.ts';
import { MoreContext } from './context.ts';
import { LinePicker, placeFor } from './line-picker.ts';
import { markFor } from './viewed.ts';

export interface FileSetting {
  readonly file: ShownFile;
  readonly desk: Desk;
  /** It is shown as the open round has it, so a finding can be written on it. */
  readonly takesFindings: boolean;
  readonly isSideBySide: boolean;
  readonly isViewed: boolean;
  onViewed(isViewed: boolean): void;
}

/** One version of one file in the drawer. It outlives an update, with all that the reader has opened in it. */
export class DiffFile {
  readonly #query: ChangesQuery & { readonly path: string };

  readonly #context: MoreContext;
  readonly #picker = new LinePicker(() => this.#compose());
  #setting: FileSetting;
  #body: HTMLElement = h('div');
  /** The rows of a file that came without them. */
  #loaded: ShownFile | undefined;
  #awaitsComposer = false;
  #drawn: { readonly inputs: string; readonly element: HTMLDetailsElement } | undefined;

  constructor(query: ChangesQuery, setting: FileSetting) {
    this.#query = { ...query, path: setting.file.path };
    this.#setting = setting;
    this.#context = new MoreContext(this.#query, () => this.#redraw());
  }

  /** Gives the same element again where nothing in it would differ: a large diff is slow to lay out. */
  draw(setting: FileSetting): HTMLDetailsElement {
    this.#setting = setting;
    const inputs = JSON.stringify(inputsOf(setting));
    if (this.#drawn?.inputs !== inputs) this.#drawn = { inputs, element: this.#fold() };
    return this.#drawn.element;
  }

  #fold(): HTMLDetailsElement {
    const { file, desk, takesFindings, isViewed } = this.#setting;
    const { path, oldPath, status } = file;
    const viewed = h('input', { checked: isViewed, 'data-key': `${path} viewed` });
    viewed.onchange = () => {
      element.open = !viewed.checked;
      if (viewed.checked) element.scrollIntoView({ block: 'nearest' });
      this.#setting.onViewed(viewed.checked);
    };
    const comment = (): void => openFindingDialog(desk, { file: path });
    const summary = [
      h('span', { class: 'mono grow' }, oldPath === undefined ? path : `${oldPath} → ${path}`),
      status !== 'modified' && badge(t.changes.statuses[status]),
      lineCounts(file),
      takesFindings &&
        desk.reviewer !== undefined &&
        button(t.reviewing.onFile, comment, { class: 'button small', 'data-key': `${path} comment` }),
      checkbox(t.changes.viewed, viewed),
    ];
    this.#body = h('div', { tabindex: -1, 'data-key': `${path} body` }, this.#content());
    const element = fold(markFor(file), summary, this.#body, { class: 'fold diff-file', open: !isViewed });
    return element;
  }

  #redraw(): void {
    fill(this.#body, this.#content());
  }

  #content(): Child {
    const { file: given, desk, takesFindings } = this.#setting;
    const file = (given.withheld === 'deferred' && this.#loaded) || given;
    const { findings, mode, withheld, omittedLines } = file;
    const rows = this.#context.addedTo(file.rows);
    const unsent = takesFindings ? unsentOn(file, desk) : [];
    const withoutRow = unsent.filter((one) => !rows.some((row) => endsAt(file, row, one)));
    const remark = (text: string): Child => h('p', { class: 'item muted' }, text);
    const item = (...content: Child[]): Child => h('div', { class: 'item' }, content);
    return [
      mode && remark(t.changes.mode(mode.before, mode.after)),
      findings.map((finding) =>
        item(
          withheld === null && finding.lineChanged && whereItWas(desk.review.id, finding),
          findingNote(desk, finding),
        ),
      ),
      withoutRow.map((one) => item(unsentNote(desk, one))),
      withheld === 'deferred'
        ? item(actionButton(t.changes.load, () => this.#load()))
        : withheld && remark(t.changes[withheld]),
      rows.length > 0 && this.#table(file, rows, unsent),
      rows.length === 0 && withheld === null && findings.length === 0 && !mode && remark(t.changes.noLines),
      omittedLines > 0 && remark(t.changes.omitted(omittedLines)),
    ];
  }

  #table(file: ShownFile, rows: readonly DiffRow[], unsent: readonly UnsentFinding[]): Child {
    const { desk, takesFindings, isSideBySide } = this.#setting;
    const { path, status } = file;
    const chosen = takesFindings && desk.reviewer !== undefined ? this.#picker.chosen(rows) : [];
    const marked = new Set(chosen);
    return diffTable(rows, {
      path,
      isSideBySide: isSideBySide && (status === 'modified' || status === 'renamed'),
      number: takesFindings ? (row, side) => this.#picker.number(path, row, side) : undefined,
      gap: (above, below) => this.#context.buttons(file, above, below),
      isSelected: (row) => marked.has(row) || row.isInRange === true,
      below: (row) => [
        ...(row.findings ?? []).map((finding) => findingNote(desk, finding)),
        ...unsent.filter((one) => endsAt(file, row, one)).map((one) => unsentNote(desk, one)),
        row === chosen.at(-1) && this.#composer(placeFor(file, rows, chosen)),
      ],
    });
  }

  #composer(place: Partial<Finding>): Child {
    const form = findingComposer(this.#setting.desk, place, () => {
      this.#picker.clear();
      this.#redraw();
      this.#body.querySelector<HTMLElement>('.number > [tabindex="0"]')?.focus({ preventScroll: true });
    });
    // It is not in the page yet.
    if (this.#awaitsComposer) {
      queueMicrotask(() => {
        form.querySelector('textarea')?.focus({ preventScroll: true });
        form.scrollIntoView({ block: 'nearest' });
      });
    }
    this.#awaitsComposer = false;
    return form;
  }

  #compose(): void {
    const { desk } = this.#setting;
    this.#awaitsComposer = true;
    if (desk.reviewer === undefined) openClaimDialog(desk);
    else this.#redraw();
  }

  async #load(): Promise<void> {
    [this.#loaded] = (await call('GET /api/review/changes', this.#query)).files;
    this.#redraw();
  }
}

export function storedOn({ findings, rows }: ShownFile): Finding[] {
  return [...findings, ...rows.flatMap((row) => row.findings ?? [])];
}

export function unsentOn({ path }: ShownFile, { findings, review }: Desk): UnsentFinding[] {
  return findings.filter(({ round, finding }) => round === review.round && finding.file === path);
}

/** All that a file's drawing depends on. */
function inputsOf({ desk, ...setting }: FileSetting): unknown[] {
  const { reviewer, reopened, review, shown } = desk;
  const aboutFindings = storedOn(setting.file).length > 0 && [shown.exchange, shown.waivable, reopened];
  return [setting, reviewer, review.round, unsentOn(setting.file, desk), aboutFindings];
}

function endsAt({ status }: ShownFile, row: DiffRow, { finding: { line, endLine = line } }: UnsentFinding): boolean {
  return endLine !== undefined && endLine === (status === 'deleted' ? row.oldLine : row.newLine);
}

/** A line that has changed since can still be seen in the round that raised the finding. */
function whereItWas(review: string, { id, round }: Finding): Child {
  const link = h('a', { href: linkTo('reviews', review, { changes: round, finding: id }) }, t.changes.seeRound(round));
  return h('p', { class: 'muted' }, `${t.changes.lineChanged} `, link);
}
