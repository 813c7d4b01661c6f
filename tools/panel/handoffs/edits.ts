import { type EditText, editShownBy, editTextOf, holdsPatch } from '../../handoff/work/edit-text.ts';
import { printable } from '../../lib/text/printable.ts';
import type { Turn } from '../../transcript/turn.ts';

export interface FileEdit extends EditText {
  readonly path: string;
}

/** What a call asks to change. There is none where its arguments do not show that, as in most shell commands. */
export function editsOf({ kind, files = [], command, text }: Turn): FileEdit[] {
  // An edit that names lines by number shows only in its result.
  const input = kind === 'call' ? (command ?? text) : editShownBy('', kind === 'result' ? text : '');
  const isOfOneFile = command === undefined && files.length === 1;
  if (!holdsPatch(input) && !isOfOneFile) return [];
  const edits = files.map((path) => {
    const { before, after } = editTextOf(input, path);
    return { path: printable(path), before: printable(before), after: printable(after) };
  });
  return edits.some(({ before, after }) => before !== after) ? edits : [];
}

/** All or only their paths, since a diff of two cut texts would show changes that were never made. */
export function keepEdits(edits: readonly FileEdit[], maxChars: number): { edits: FileEdit[]; omitted: number } {
  const size = edits.reduce((sum, { before, after }) => sum + before.length + after.length, 0);
  if (size <= maxChars) return { edits: [...edits], omitted: 0 };
  return { edits: edits.map(({ path }) => ({ path, before: '', after: '' })), omitted: size };
}
