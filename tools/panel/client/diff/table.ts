import { type Child, h } from '../ui/dom.ts';
import { colouring } from './colouring.ts';
import { type DiffLine, kindOf, unbrokenRuns } from './line.ts';
import { pairUp } from './pairs.ts';

export type Side = 'oldLine' | 'newLine';

export interface TableOptions<Line> {
  /** Its ending chooses the syntax colouring. */
  readonly path: string;
  readonly isSideBySide?: boolean;
  /** For an excerpt whose place in its file is not known. */
  readonly hidesNumbers?: boolean;
  /** What stands for a line's number, in place of the bare digits. */
  number?(line: Line, side: Side): Child;
  /** What goes under a line, across the table. */
  below?(line: Line): Child[];
  /** What goes where lines may be left out: between two runs, before the first and after the last. */
  gap?(above: Line | undefined, below: Line | undefined): Child;
  isSelected?(line: Line): boolean;
}

/** One file's diff. */
export function diffTable<Line extends DiffLine>(lines: readonly Line[], options: TableOptions<Line>): HTMLElement {
  const { isSideBySide, hidesNumbers, gap = (above, below) => above && below && '⋯' } = options;
  const all = isSideBySide ? ['number', 'code', 'number', 'code'] : ['number', 'number', 'code'];
  const columns = all.filter((name) => name === 'code' || !hidesNumbers);
  const wideRow = (className: string, content: Child): Child =>
    content && h('tr', { class: className }, h('td', { colspan: columns.length }, content));
  const runs = unbrokenRuns(lines);
  const rows = runs.map((run, index) => [
    wideRow('gap', gap(runs[index - 1]?.at(-1), run[0])),
    rowsOf(run, options, (content) => wideRow('beside', content)),
  ]);
  const widths = columns.map((name) => h('col', { class: name }));
  return h(
    'table',
    { class: isSideBySide ? 'diff side-by-side' : 'diff' },
    h('colgroup', {}, widths),
    h('tbody', {}, rows, wideRow('gap', gap(lines.at(-1), undefined))),
  );
}

function rowsOf<Line extends DiffLine>(
  run: readonly Line[],
  options: TableOptions<Line>,
  beside: (content: Child) => Child,
): Child {
  const { path, isSideBySide, hidesNumbers, number = (line, side) => line[side]?.toString() } = options;
  const pairs = pairUp(run);
  const coloured = colouring(path, pairs);
  const classOf = (line: Line | undefined): string =>
    line ? `${kindOf(line)}${options.isSelected?.(line) ? ' selected' : ''}` : 'absent';
  const numberCell = (line: Line | undefined, side: Side): Child =>
    !hidesNumbers && h('td', { class: `number ${classOf(line)}` }, line?.[side] !== undefined && number(line, side));
  const codeCell = (line: Line | undefined): Child =>
    h('td', { class: `code ${classOf(line)}` }, line && coloured(line));
  const row = (before: Line | undefined, after: Line | undefined, cells: Child): Child => [
    h('tr', { 'data-key': `${path} ${before?.oldLine} ${after?.newLine}` }, cells),
    [...new Set([before, after])].map((line) => line && options.below?.(line).map(beside)),
  ];

  if (!isSideBySide) {
    return run.map((line) =>
      row(line, line, [numberCell(line, 'oldLine'), numberCell(line, 'newLine'), codeCell(line)]),
    );
  }
  return pairs.map(({ before, after }) =>
    row(before, after, [
      numberCell(before, 'oldLine'),
      codeCell(before),
      numberCell(after, 'newLine'),
      codeCell(after),
    ]),
  );
}
