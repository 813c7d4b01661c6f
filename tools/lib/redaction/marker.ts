const MARKER_OPENING = '[REDACTED:';

/** Named, because an agent will paste a row of asterisks into a real file as if it were the value. */
export function marker(kind: string): string {
  return `${MARKER_OPENING}${kind}]`;
}

/** `$TOKEN`, `${{ secrets.X }}`, `%KEY%`, `<your key>`, `****`, or a marker of ours: stands for a value, and is none. */
export function isPlaceholder(value: string): boolean {
  return (
    value.startsWith(MARKER_OPENING) ||
    /^(?:\$[{(]|#\{|\$[A-Za-z_]+$|\$[A-Z_]\w*$|\{\{|\{\w*\}$|%\w+%?$|<[^>]*>?$|[*.…x]+$)/.test(value)
  );
}
