import type { DiffLine } from '../../reviews/diff-rows.ts';

export type { DiffLine };

/** A stretch of a line's text, and the class that it is drawn with. */
export interface Span {
  readonly start: number;
  readonly end: number;
  readonly kind: string;
}

export function kindOf({ oldLine, newLine }: DiffLine): 'added' | 'removed' | 'same' {
  return (oldLine === undefined && 'added') || (newLine === undefined && 'removed') || 'same';
}

/** Splits the lines wherever some are left out. */
export function unbrokenRuns<Line extends DiffLine>(lines: readonly Line[]): Line[][] {
  const runs: Line[][] = [];
  const follows = (now?: number, last?: number): boolean => now === undefined || last === undefined || now === last + 1;
  let last: Pick<DiffLine, 'oldLine' | 'newLine'> = {};
  for (const line of lines) {
    if (runs.length === 0 || !follows(line.oldLine, last.oldLine) || !follows(line.newLine, last.newLine)) {
      runs.push([]);
      last = {};
    }
    runs.at(-1)?.push(line);
    last = { oldLine: line.oldLine ?? last.oldLine, newLine: line.newLine ?? last.newLine };
  }
  return runs;
}
