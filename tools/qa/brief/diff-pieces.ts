import type { Change, ChangedFile } from '../evidence/evidence.ts';
import { linesFrom, sortedLines } from '../evidence/line-numbers.ts';
import { WINDOW_RADIUS } from '../limits.ts';
import type { Heading, Piece, Tier } from './pieces.ts';
import { quoteLine, quotePlace } from './quote.ts';

const ROWS_PER_PIECE = 16;

/** `line` is in the new file, but for a removed row, where it is in the old. */
interface Row {
  readonly sign: ' ' | '+' | '-';
  readonly line: number;
  readonly followsGap: boolean;
}

export function fileHeading({
  file,
  previousFile,
  status,
  linesAdded,
  linesRemoved,
  modeChange,
  withheld,
}: ChangedFile): Heading {
  const notes = [
    previousFile ? `renamed from ${quotePlace(previousFile)}` : status !== 'modified' && status,
    linesAdded + linesRemoved > 0 && `+${linesAdded} -${linesRemoved}`,
    modeChange && `mode ${modeChange}`,
    withheld && `content not shown: ${withheld}`,
  ];
  return { text: `\n## ${quotePlace(file)} (${notes.filter(Boolean).join(', ')})\n` };
}

/** The file's diff with line numbers. No more is prepared than `maxBytes` could hold. */
export function diffPieces(
  changed: ChangedFile,
  changes: readonly Change[],
  heading: Heading,
  maxBytes: number,
): Piece[] {
  const rows = changed.role === 'generated' ? [] : rowsOf(changed, changes);
  const pieces: Piece[] = [];
  const piece = (text: string, count: number): Piece => {
    const amount = { what: 'diff line', count, file: changed.file } as const;
    return { text, headings: [heading], tier: tierOf(changed), turn: pieces.length, amount };
  };
  for (let start = 0, bytes = 0; start < rows.length && bytes < maxBytes; ) {
    const end = endOfPiece(rows, start);
    const part = rows.slice(start, end);
    const text = part.map((row) => rowText(changed, row)).join('');
    pieces.push(piece(text, part.filter(({ sign }) => sign !== ' ').length));
    bytes += text.length;
    start = end;
  }
  return pieces.length > 0 ? pieces : [piece('', 0)];
}

function tierOf({ role, sourceKind }: ChangedFile): Tier {
  if (role !== 'source') return 'document';
  return sourceKind === 'test' ? 'test-code' : 'code';
}

function rowsOf({ edits, after, role }: ChangedFile, changes: readonly Change[]): Row[] {
  const length = after?.lines.length ?? 0;
  const radius = role === 'source' ? WINDOW_RADIUS : 1;
  const windows = edits.flatMap(({ newStart, newCount }) => linesFrom(newStart - radius, newCount + 2 * radius));
  const explaining = changes.flatMap(({ source }) => [...source.anchorLines, ...source.contextLines]);
  const shown = sortedLines([...windows, ...explaining]).filter((line) => line >= 1 && line <= length);
  const rows: Row[] = [];
  let next = 0;
  for (const [index, line] of [...shown, Infinity].entries()) {
    let followsGap = index > 0 && line !== Infinity && shown[index - 1] !== line - 1;
    for (let edit = edits[next]; edit && edit.newStart <= line; edit = edits[++next]) {
      for (const old of linesFrom(edit.oldStart, edit.oldCount)) {
        rows.push({ sign: '-', line: old, followsGap });
        followsGap = false;
      }
    }
    const current = edits[next - 1];
    const isAdded = current !== undefined && line < current.newStart + current.newCount;
    if (line !== Infinity) rows.push({ sign: isAdded ? '+' : ' ', line, followsGap });
  }
  return rows;
}

/** A piece ends at a gap that follows a change, so that a declaration's first line stays with what it explains. */
function endOfPiece(rows: readonly Row[], start: number): number {
  let changedRows = 0;
  for (let end = start; end < rows.length; end++) {
    const row = rows[end];
    if (changedRows > 0 && row?.followsGap) return end;
    if (row?.sign === ' ') continue;
    if (changedRows === ROWS_PER_PIECE) return end;
    changedRows++;
  }
  return rows.length;
}

function rowText({ before, after }: ChangedFile, { sign, line, followsGap }: Row): string {
  const text = quoteLine((sign === '-' ? before : after)?.line(line) ?? '');
  const number = sign === '-' ? ' '.repeat(String(line).length) : line;
  return `${followsGap ? '…\n' : ''}${`${number}${sign} ${text}`.trimEnd()}\n`;
}
