import type { ChangesQuery, ShownFile } from '../../../reviews/changes.ts';
import type { DiffRow } from '../../../reviews/diff-rows.ts';
import { call } from '../../api.ts';
import { t } from '../../text/language.ts';
import { actionButton } from '../../ui/dialog.ts';
import { type Child, h } from '../../ui/dom.ts';

const STEP = 20;
const MOST_AT_ONCE = 2_000;

/** The unchanged lines of one file that the reader has asked for. */
export class MoreContext {
  readonly #query: ChangesQuery & { readonly path: string };
  readonly #onChange: () => void;
  readonly #rows = new Map<number, DiffRow>();
  #total: number | undefined;

  constructor(query: ChangesQuery & { readonly path: string }, onChange: () => void) {
    this.#query = query;
    this.#onChange = onChange;
  }

  addedTo(rows: readonly DiffRow[]): DiffRow[] {
    const given = new Set(rows.map(({ newLine }) => newLine));
    const waiting = [...this.#rows].filter(([line]) => !given.has(line)).sort(([one], [other]) => other - one);
    const upTo = (line: number): DiffRow[] => {
      const first = waiting.findLastIndex(([number]) => number > line) + 1;
      return waiting
        .splice(first)
        .map(([, row]) => row)
        .reverse();
    };
    return [...rows.flatMap((row) => [...upTo(row.newLine ?? 0), row]), ...upTo(Number.POSITIVE_INFINITY)];
  }

  /** The buttons for the lines between two rows, either of which may be an end of the file. */
  buttons({ goesOn }: ShownFile, above: DiffRow | undefined, below: DiffRow | undefined): Child {
    // The rows on both sides of a gap are unchanged lines, so each has both numbers.
    const { oldLine, newLine } = below ?? above ?? {};
    if (oldLine === undefined || newLine === undefined || (!below && !goesOn)) return undefined;
    const from = (above?.newLine ?? 0) + 1;
    const to = below ? newLine - 1 : (this.#total ?? Number.POSITIVE_INFINITY);
    const hidden = to - from + 1;
    if (hidden <= 0) return undefined;

    const offer = (label: string, key: string, first: number, last: number): Child => {
      const control = actionButton(label, () => this.#load(first, last, oldLine - newLine));
      control.className = 'button small';
      control.dataset.key = `${this.#query.path} ${key}`;
      return control;
    };
    return h(
      'div',
      { class: 'line' },
      hidden > STEP && above && offer(t.changes.linesBelow(STEP), `down to ${below?.newLine}`, from, from + STEP - 1),
      hidden > STEP && below && offer(t.changes.linesAbove(STEP), `up to ${from}`, to - STEP + 1, to),
      hidden <= MOST_AT_ONCE && offer(t.changes.allLines(hidden), `all from ${from}`, from, to),
    );
  }

  async #load(from: number, to: number, oldOffset: number): Promise<void> {
    const { rows, total } = await call('GET /api/review/lines', { ...this.#query, from: `${from}`, to: `${to}` });
    for (const { newLine = 0, ...row } of rows)
      this.#rows.set(newLine, { ...row, newLine, oldLine: newLine + oldOffset });
    this.#total = total;
    this.#onChange();
  }
}
