import { textAddedBy, textRemovedBy } from '../../evidence/edits.ts';
import type { ChangedFile, Edit } from '../../evidence/evidence.ts';
import { indentOf, linesFrom } from '../../evidence/line-numbers.ts';
import { quoteWhole } from '../../quote.ts';
import type { Row } from '../layout/pieces.ts';

/** Languages in which indentation is only layout. */
const FREE_FORM = /\.(?:[cm]?[jt]s|[jt]sx|vue|svelte|go|rs|java|kt|cs|[ch]|cc|[ch]pp|php|swift|dart|json|s?css)$/;
const LAYOUT = /[\s,;'"]+/g;
/** Fewer lines that differ only in indentation are a coincidence, and read better as removed and added. */
const MIN_REINDENTED = 3;
/** How far ahead a line is looked for. */
const MAX_SKIPPED = 40;

export const REINDENTED = '~';

/** The removed and added lines of one edit. A line that was only indented differently is shown once. */
export function editRows(changed: ChangedFile, edit: Edit): Row[] {
  const { file, before, after } = changed;
  const [oldLines, newLines] = [linesFrom(edit.oldStart, edit.oldCount), linesFrom(edit.newStart, edit.newCount)];
  const origins = FREE_FORM.test(file) ? findReindented(changed, edit) : new Map();
  const removedRow = (old: number, above: number): Row => {
    return { at: above - 0.5, text: rowText(`${' '.repeat(String(above).length)}-`, before?.line(old)) };
  };
  const rows: Row[] = [];
  let nextOld = edit.oldStart;
  const kept = [...origins.values(), edit.oldStart + oldLines.length].values();
  const removeUpToKept = (above: number): void => {
    const end = kept.next().value ?? nextOld;
    for (; nextOld < end; nextOld++) rows.push(removedRow(nextOld, above));
    nextOld++;
  };
  removeUpToKept(edit.newStart);
  for (const line of newLines) {
    rows.push({ at: line, text: rowText(`${line}${origins.has(line) ? REINDENTED : '+'}`, after?.line(line)) });
    if (origins.has(line)) removeUpToKept(line + 1);
  }
  return rows;
}

/** It changes only spacing, quotes, commas or semicolons. That is a guess, good enough to show it later but not to fold it. */
export function looksLikeLayout(changed: ChangedFile, edit: Edit): boolean {
  const [removed, added] = [textRemovedBy(edit, changed), textAddedBy(edit, changed)];
  const keepsDepth = FREE_FORM.test(changed.file) || indentOf(removed[0] ?? '') === indentOf(added[0] ?? '');
  const text = removed.join('').replace(LAYOUT, '');
  return keepsDepth && text !== '' && text === added.join('').replace(LAYOUT, '');
}

function rowText(label: string, line = ''): string {
  return line === '' ? label : `${label} ${quoteWhole(line)}`;
}

/** For each new line that is an old one with other indentation, that old line. Both keep their order. */
function findReindented(changed: ChangedFile, edit: Edit): Map<number, number> {
  const origins = new Map<number, number>();
  const old = textRemovedBy(edit, changed);
  const trimmed = old.map((line) => line.trimStart());
  let next = 0;
  let telling = 0;
  for (const line of old.length < MIN_REINDENTED ? [] : linesFrom(edit.newStart, edit.newCount)) {
    const text = changed.after?.lines[line - 1]?.trimStart() ?? '';
    // A lone bracket is the same as any other, so it is no reason to skip ahead.
    const isTelling = /\w/.test(text);
    const skipped = trimmed.slice(next, next + (isTelling ? MAX_SKIPPED : 1)).indexOf(text);
    if (skipped < 0) continue;
    origins.set(line, edit.oldStart + next + skipped);
    next += skipped + 1;
    telling += Number(isTelling);
  }
  return telling >= MIN_REINDENTED ? origins : new Map();
}
