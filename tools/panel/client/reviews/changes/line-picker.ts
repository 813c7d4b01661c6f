import type { FindingInput } from '../../../../review/model/events.ts';
import type { ShownFile } from '../../../reviews/changes.ts';
import type { DiffRow } from '../../../reviews/diff-rows.ts';
import type { Side } from '../../diff/table.ts';
import { t } from '../../text/language.ts';
import { type Child, h } from '../../ui/dom.ts';

const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1 };

/** A line by its number: in the snapshot, or for a removed line in the version before. */
interface Spot {
  readonly side: Side;
  readonly line: number;
}

/** Chooses a line of one file by a click on its number, and a range by a drag or a second click with Shift. */
export class LinePicker {
  readonly #onPick: () => void;
  #ends: readonly [anchor: Spot, other: Spot] | undefined;
  /** The one number of the file that Tab stops at. */
  #tabStop: Spot | undefined;
  #pressed: Spot | undefined;

  constructor(onPick: () => void) {
    this.#onPick = onPick;
  }

  clear(): void {
    this.#ends = undefined;
  }

  /** The chosen ones among these rows. */
  chosen(rows: readonly DiffRow[]): DiffRow[] {
    const ends = this.#ends?.map(({ side, line }) => rows.findIndex((row) => row[side] === line)) ?? [-1];
    return ends.includes(-1) ? [] : rows.slice(Math.min(...ends), Math.max(...ends) + 1);
  }

  number(path: string, row: DiffRow, side: Side): Child {
    const spot = spotOf(row);
    if (side !== spot.side) return String(row[side]);
    this.#tabStop ??= spot;
    const label = side === 'newLine' ? t.reviewing.onLine(spot.line) : t.reviewing.onRemovedLine(spot.line);
    const tabindex = isSame(spot, this.#tabStop) ? 0 : -1;
    const attributes = { type: 'button', tabindex, 'aria-label': label, 'data-key': `${path} ${side} ${spot.line}` };
    const control = h('button', attributes, String(spot.line));
    control.onclick = ({ shiftKey }) => this.#pick((shiftKey && this.#ends?.[0]) || spot, spot);
    control.onpointerdown = () => {
      this.#pressed = spot;
    };
    control.onpointerup = () => {
      if (this.#pressed && !isSame(this.#pressed, spot)) this.#pick(this.#pressed, spot);
      this.#pressed = undefined;
    };
    control.onkeydown = (event) => moveAmongNumbers(control, event);
    return control;
  }

  #pick(anchor: Spot, other: Spot): void {
    this.#ends = [anchor, other];
    this.#tabStop = other;
    this.#onPick();
  }
}

/** A finding counts its lines in the snapshot. One on removed lines stands where they were, and quotes them. */
export function placeFor(
  { path, status }: ShownFile,
  rows: readonly DiffRow[],
  chosen: readonly DiffRow[],
): Partial<FindingInput> {
  const side = status === 'deleted' ? 'oldLine' : 'newLine';
  const [line, ...later] = chosen.flatMap((row) => row[side] ?? []);
  if (line !== undefined) return { file: path, line, endLine: later.at(-1) };
  const position = rows.findIndex((row) => chosen.includes(row));
  const isKept = ({ newLine }: DiffRow): boolean => newLine !== undefined;
  const neighbour = rows.slice(position).find(isKept) ?? rows.findLast(isKept);
  return { file: path, line: neighbour?.newLine, evidence: chosen.map(({ text }) => `- ${text}`).join('\n') };
}

function spotOf({ oldLine = 0, newLine }: DiffRow): Spot {
  return newLine === undefined ? { side: 'oldLine', line: oldLine } : { side: 'newLine', line: newLine };
}

function isSame(one: Spot, other: Spot): boolean {
  return one.side === other.side && one.line === other.line;
}

function moveAmongNumbers(control: HTMLElement, event: KeyboardEvent): void {
  const step = STEPS[event.key];
  if (step === undefined) return;
  event.preventDefault();
  const numbers = [...(control.closest('table')?.querySelectorAll<HTMLElement>('.number > button') ?? [])];
  numbers[numbers.indexOf(control) + step]?.focus();
}
