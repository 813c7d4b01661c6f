import type { FileDiff, Hunk } from '../../git/parse-diff.ts';
import { redactLines } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import type { Finding } from '../../review/model/review.ts';

const CONTEXT_ROWS = 3;
const MAX_LINE_CHARS = 2_000;

export interface PlacedFinding {
  readonly finding: Finding;
  /** Its file's name in the snapshot that is shown. */
  readonly file: string | null;
  /** In that snapshot, or under a name that has gone from it, in the last version. `null` also where it has changed. */
  readonly line: number | null;
}

/** An added line has no `oldLine`, and a removed one no `newLine`. */
export interface DiffRow {
  readonly oldLine?: number;
  readonly newLine?: number;
  readonly text: string;
  readonly findings?: readonly Finding[];
}

/** The file's hunks as numbered, redacted rows, each with the findings on its line. */
export function diffRows({ hunks, after }: FileDiff, placed: readonly PlacedFinding[]): DiffRow[] {
  return hunks.flatMap(numberedRows).map((row) => {
    const here = placed.filter(({ file, line }) => line === (file === after?.path ? row.newLine : row.oldLine));
    const findings = here.map(({ finding }) => finding);
    return findings.length > 0 ? { ...row, findings } : row;
  });
}

/** Only the rows near a change or a finding. */
export function aroundChanges(rows: readonly DiffRow[]): DiffRow[] {
  const matters = ({ oldLine, newLine, findings }: DiffRow): boolean => !oldLine || !newLine || findings !== undefined;
  const isNear = (index: number): boolean =>
    rows.slice(Math.max(0, index - CONTEXT_ROWS), index + CONTEXT_ROWS + 1).some(matters);
  // A mark for one row left out would take the same room as the row.
  return rows.filter((_, index) => isNear(index) || (isNear(index - 1) && isNear(index + 1)));
}

function numberedRows(hunk: Hunk): DiffRow[] {
  const lines = hunk.lines.filter((line) => !line.startsWith('\\'));
  const texts = redactLines(lines.map((line) => line.slice(1)));
  let [oldLine, newLine] = [hunk.oldStart, hunk.newStart];
  return lines.map((line, index) => ({
    oldLine: line.startsWith('+') ? undefined : oldLine++,
    newLine: line.startsWith('-') ? undefined : newLine++,
    text: revealBidi(ellipsize(texts[index] ?? '', MAX_LINE_CHARS)),
  }));
}

/** These controls would make a line look other than it compiles. */
function revealBidi(text: string): string {
  return text.replace(/\p{Bidi_Control}/gu, (control) => `<U+${control.charCodeAt(0).toString(16).toUpperCase()}>`);
}
