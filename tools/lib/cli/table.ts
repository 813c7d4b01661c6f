import { withoutBreaks } from '../text/printable.ts';

/** One line a row, whatever its cells hold, with aligned columns. The last is left unpadded, so it may be of any width. */
export function table(rows: readonly (readonly string[])[], indent = ''): string {
  const widths = Array.from({ length: (rows[0]?.length ?? 1) - 1 }, (_, column) =>
    rows.reduce((widest, row) => Math.max(widest, row[column]?.length ?? 0), 0),
  );
  const line = (row: readonly string[]): string => {
    let text = indent;
    for (let column = 0; column < widths.length; column++)
      text += (row[column] ?? '').padEnd((widths[column] ?? 0) + 2);
    const last = row[widths.length];
    return last ? text + last : text.trimEnd();
  };
  return rows.map((row) => withoutBreaks(line(row))).join('\n');
}
