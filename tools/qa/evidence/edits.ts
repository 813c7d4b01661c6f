import type { ChangedFile, Edit } from './evidence.ts';
import { linesFrom } from './line-numbers.ts';

/** The lines that an edit took out. They are not redacted. */
export function textRemovedBy({ oldStart, oldCount }: Edit, { before }: ChangedFile): string[] {
  return before?.lines.slice(oldStart - 1, oldStart - 1 + oldCount) ?? [];
}

/** The lines that an edit put in. They are not redacted. */
export function textAddedBy({ newStart, newCount }: Edit, { after }: ChangedFile): string[] {
  return after?.lines.slice(newStart - 1, newStart - 1 + newCount) ?? [];
}

export function totalLines(files: readonly Pick<ChangedFile, 'linesAdded' | 'linesRemoved'>[]): {
  added: number;
  removed: number;
} {
  return {
    added: files.reduce((sum, { linesAdded }) => sum + linesAdded, 0),
    removed: files.reduce((sum, { linesRemoved }) => sum + linesRemoved, 0),
  };
}

/** Whether one of these new lines was added, or something was deleted between them. */
export function isEdited(edits: readonly Edit[], first: number, last: number): boolean {
  return edits.some(({ newStart, newCount }) => newStart <= last && newStart + newCount > first);
}

/** The line as it was numbered before; or, if it was rewritten, all the lines that its edit replaced. */
export function oldLinesOf(edits: readonly Edit[], line: number): number[] {
  const last = edits.filter(({ newStart }) => newStart <= line).at(-1);
  if (!last) return [line];
  const beyond = line - (last.newStart + last.newCount);
  return beyond < 0 ? linesFrom(last.oldStart, last.oldCount) : [last.oldStart + last.oldCount + beyond];
}
