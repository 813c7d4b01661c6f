import { indentOf, type LineRange, linesIn } from './line-numbers.ts';

/** A longer function is not shown whole. */
const ENCLOSING_LINES = 60;
/** On each side, where no block is short enough. */
const WIDE_RADIUS = 10;
const MAX_LINES_TO_HEAD = 2_000;
const CLOSER = /^\s*(?:[)\]}]|<\/|end\b)/;

/**
 * The first lines of the blocks that hold this line, the innermost first, up to the line `first`. `sequel` matches a line
 * that goes on with a head further up at the same depth, as `) {` and `} else {` do.
 */
export function headsAbove(lines: readonly string[], line: number, first = 1, sequel = CLOSER): number[] {
  const heads: number[] = [];
  let depth = indentOf(lines.slice(line - 1, line + 2).find((text) => text.trim() !== '') ?? '');
  for (let at = line - 1; at >= Math.max(first, line - MAX_LINES_TO_HEAD) && depth > 0; at--) {
    const text = lines[at - 1] ?? '';
    if (text.trim() === '' || indentOf(text) >= depth) continue;
    const isSequel = sequel.test(text);
    if (!isSequel || /\w/.test(text)) heads.push(at);
    depth = indentOf(text) + (isSequel ? 1 : 0);
  }
  return heads;
}

/** The declaration around the line if that is short, or else the largest short block in it. */
export function enclosingLines(lines: readonly string[], line: number, range: LineRange): number[] {
  const blocks = [
    range,
    ...headsAbove(lines, line, range.first)
      .reverse()
      .map((head) => blockAt(lines, head, ENCLOSING_LINES)),
  ];
  const block = blocks.find((one) => one && one.last - one.first < ENCLOSING_LINES && one.last >= line - 1);
  if (block === range) return linesIn(range);
  const first = Math.max(range.first, Math.min(block?.first ?? line, line - WIDE_RADIUS));
  return linesIn({ first, last: Math.min(range.last, Math.max(block?.last ?? line, line + WIDE_RADIUS)) });
}

/** This line with those indented under it and the one that closes them, unless they are more than `maxLines`. */
export function blockAt(lines: readonly string[], first: number, maxLines: number): LineRange | undefined {
  const depth = indentOf(lines[first - 1] ?? '');
  let last = first;
  for (let at = first + 1; at <= lines.length; at++) {
    const text = lines[at - 1] ?? '';
    if (text.trim() === '') continue;
    if (indentOf(text) < depth || (indentOf(text) === depth && !CLOSER.test(text))) break;
    if (at - first >= maxLines) return undefined;
    last = at;
  }
  return { first, last };
}
