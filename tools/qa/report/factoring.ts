// Writes records that differ only in a few values as tables. Every step is one pass over the text.
import { groupBy } from '../../lib/collections/group-by.ts';

/** Letters and digits split, so that `total12` and `src/part12.js` can share the cell `12`. */
const VALUE = /([A-Za-z]+|\d+)/;

export interface Table {
  /** A row expands by joining these: a string as written, a number as that row's cell. */
  readonly parts: readonly (string | number)[];
  readonly rows: readonly (readonly string[])[];
  /** The original position of each row's record. */
  readonly at: readonly number[] | { readonly start: number; readonly count: number };
}

interface Entry {
  readonly position: number;
  readonly text: string;
  /** Punctuation at even indexes, values at odd ones. */
  readonly pieces: readonly string[];
}

export function factorRecords(records: readonly string[]): Table[] {
  const entries = records.map((text, position) => ({ position, text, pieces: text.split(VALUE) }));
  const shapes = groupBy(entries, ({ pieces }) => pieces.filter((_, index) => index % 2 === 0).join('a'));
  const tables: Table[] = [];
  const alone: Entry[] = [];
  for (const group of shapes.values()) {
    const table = group.length > 1 ? tableOf(group) : undefined;
    if (table && JSON.stringify(table).length < JSON.stringify(asWritten(group)).length) tables.push(table);
    else for (const entry of group) alone.push(entry);
  }
  return alone.length > 0 ? [asWritten(alone.sort((a, b) => a.position - b.position)), ...tables] : tables;
}

export function expandTables(tables: readonly Table[]): string {
  const records: string[] = [];
  for (const { parts, rows, at } of tables) {
    for (const [index, row] of rows.entries()) {
      const position = 'start' in at ? at.start + index : (at[index] ?? 0);
      records[position] = parts.map((part) => (typeof part === 'string' ? part : row[part])).join('');
    }
  }
  return records.join('');
}

/** A value that all records share becomes text, and columns that are equal throughout become one cell. */
function tableOf(group: readonly Entry[]): Table {
  const parts: (string | number)[] = [];
  const cells = new Map<string, number>();
  const rows = group.map((): string[] => []);
  for (const [index, piece] of (group[0]?.pieces ?? []).entries()) {
    const column = index % 2 === 0 ? [piece] : group.map(({ pieces }) => pieces[index] ?? '');
    if (column.every((value) => value === piece)) {
      if (piece !== '') parts.push(typeof parts.at(-1) === 'string' ? `${parts.pop()}${piece}` : piece);
      continue;
    }
    const key = column.join(' ');
    if (!cells.has(key)) {
      cells.set(key, cells.size);
      for (const [row, value] of column.entries()) rows[row]?.push(value);
    }
    parts.push(cells.get(key) ?? 0);
  }
  return { parts, rows, at: positionsOf(group) };
}

function asWritten(group: readonly Entry[]): Table {
  return { parts: [0], rows: group.map(({ text }) => [text]), at: positionsOf(group) };
}

function positionsOf(group: readonly Entry[]): Table['at'] {
  const positions = group.map(({ position }) => position);
  const [start = 0] = positions;
  return positions.every((position, index) => position === start + index)
    ? { start, count: positions.length }
    : positions;
}
