const FENCE = /^ {0,3}```[\w-]*$/;
const HUNK_HEADER = /^@@ -\d+(?:,(\d+))? \+\d+(?:,\d+)? @@/;

/** The indexes of lines that are only shown: those in a Markdown code block or in a hunk of a diff. */
export function quotedLines(lines: readonly string[]): Set<number> {
  const quoted = new Set<number>();
  let openFence: number | undefined;
  let leftInHunk = 0;
  for (const [index, line] of lines.entries()) {
    if (leftInHunk > 0 && /^(?:[ +-]|$)/.test(line)) {
      if (!line.startsWith('+')) leftInHunk--;
      quoted.add(index);
      continue;
    }
    const hunk = HUNK_HEADER.exec(line);
    leftInHunk = hunk === null ? 0 : Number(hunk[1] ?? 1);
    if (!FENCE.test(line)) continue;
    for (let inside = openFence ?? index; inside < index; inside++) quoted.add(inside);
    openFence = openFence === undefined ? index : undefined;
  }
  return quoted;
}
