/** Rows as lines with aligned columns. The last column is left unpadded, so it may hold text of any width. */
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
  return rows.map(line).join('\n');
}
