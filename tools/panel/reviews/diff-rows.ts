import type { FileDiff, Hunk } from '../../git/parse-diff.ts';
import { redactLines } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { furtherLinesOf } from '../../review/model/findings.ts';
import type { Finding } from '../../review/model/review.ts';

export const CONTEXT_ROWS = 3;
const MAX_LINE_CHARS = 2_000;

export interface PlacedFinding {
  readonly finding: Finding;
  /** Its file's name in the snapshot that is shown. */
  readonly file: string | null;
  /** In that snapshot, or under a name that has gone from it, in the last version. `null` also where it has changed. */
  readonly line: number | null;
}

/** An added line has no `oldLine`, and a removed one no `newLine`. */
export interface DiffLine {
  readonly oldLine?: number;
  readonly newLine?: number;
  readonly text: string;
  /** Left out for a line feed. */
  readonly ending?: 'crlf' | 'none';
}

export interface DiffRow extends DiffLine {
  /** It is one of the several lines of a finding, which stands under the last. */
  readonly isInRange?: boolean;
  readonly findings?: readonly Finding[];
}

/** The file's hunks as numbered, redacted rows, each with the findings on its line. */
export function diffRows({ hunks, after }: FileDiff, placed: readonly PlacedFinding[]): DiffRow[] {
  return hunks.flatMap(numberedRows).map((row) => {
    const covering = placed.flatMap(({ finding, file, line }) => {
      const number = file === after?.path ? row.newLine : row.oldLine;
      if (line === null || number === undefined) return [];
      const last = line + furtherLinesOf(finding);
      return line <= number && number <= last ? [{ finding, endsHere: number === last }] : [];
    });
    const findings = covering.filter(({ endsHere }) => endsHere).map(({ finding }) => finding);
    const isInRange = covering.some(({ finding }) => furtherLinesOf(finding) > 0);
    return { ...row, ...(findings.length > 0 && { findings }), ...(isInRange && { isInRange }) };
  });
}

/** Only the rows near a change or a finding. */
export function aroundChanges(rows: readonly DiffRow[]): DiffRow[] {
  const matters = ({ oldLine, newLine, findings, isInRange }: DiffRow): boolean =>
    !oldLine || !newLine || isInRange || findings !== undefined;
  const isNear = (index: number): boolean =>
    rows.slice(Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1).some(matters);
  // A gap of a single row is filled, since its mark would take the same room.
  return rows.filter((_, index) => isNear(index) || (isNear(index - 1) && isNear(index + 1)));
}

function numberedRows(hunk: Hunk): DiffRow[] {
  const lines = hunk.lines.flatMap((line, index) =>
    isNote(line) ? [] : { line, ending: endingOf(line, hunk.lines[index + 1]) },
  );
  const texts = redactLines(lines.map(({ line, ending }) => line.slice(1, ending === 'crlf' ? -1 : undefined)));
  let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
  return lines.map(({ line, ending }, index) => ({
    oldLine: line.startsWith('+') ? undefined : oldLine++,
    newLine: line.startsWith('-') ? undefined : newLine++,
    text: revealBidi(ellipsize(texts[index] ?? '', MAX_LINE_CHARS)),
    ending,
  }));
}

function endingOf(line: string, next: string | undefined): DiffRow['ending'] {
  if (next !== undefined && isNote(next)) return 'none';
  return line.endsWith('\r') ? 'crlf' : undefined;
}

/** Git's note that the line before has no line end. */
function isNote(line: string): boolean {
  return line.startsWith('\\');
}

/** These controls would make a line look other than it compiles. */
function revealBidi(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, (control) => `<U+${control.charCodeAt(0).toString(16).toUpperCase()}>`);
}
