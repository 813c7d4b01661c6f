// A change to a file that one line can tell in full is not shown as a diff.

import { redact } from '../../../lib/redaction/redact.ts';
import { textAddedBy, textRemovedBy } from '../../evidence/edits.ts';
import type { ChangedFile, Edit } from '../../evidence/evidence.ts';
import { linesFrom } from '../../evidence/line-numbers.ts';
import type { SourceText } from '../../source/source-text.ts';
import { summarizeImports } from './import-summary.ts';
import { importsOf } from './imports.ts';
import { meaningOf } from './meaning.ts';

/** Past this, the diff reads better. */
const MAX_SUMMARY_CHARS = 300;
const MARKED_GENERATED = /^\W*(?:Code generated .* DO NOT EDIT\b|@generated\b)/m;
const MARK_CHARS = 1_500;
const LAYOUT = /[\s,'"]+/g;

/** What stands for the file's diff, if anything can. A file that the reader asked for by name is shown if it was read. */
export function foldOf(changed: ChangedFile, isNamed: boolean): string | undefined {
  const { withheld, edits, before, after, role, status } = changed;
  if (withheld) return `content not shown: ${withheld}`;
  if (edits.length === 0) return status === 'added' || status === 'deleted' ? 'empty' : 'content unchanged';
  if (isNamed) return undefined;
  // The old version must have the mark too, or a change could hide itself by adding one.
  if (role === 'generated' || (isMarkedGenerated(before) && (!after || isMarkedGenerated(after)))) return 'generated';
  if (!before || !after) return undefined;
  return lineEndings(before, after) ?? importsOnly(changed) ?? reformatted(changed, before, after);
}

export function isMarkedGenerated(source: SourceText | undefined): boolean {
  return MARKED_GENERATED.test(source?.text.slice(0, MARK_CHARS) ?? '');
}

/** The edits that touch nothing but the imports at the top of the file. */
export function importEdits({ file, edits, before, after }: ChangedFile): Edit[] {
  const [old, current] = [importsOf(file, before).lines, importsOf(file, after).lines];
  return edits.filter(({ oldStart, oldCount, newStart, newCount }) => {
    const sides = [
      ...linesFrom(oldStart, oldCount).flatMap((line) => (before?.lines[line - 1] === '' ? [] : old.has(line))),
      ...linesFrom(newStart, newCount).flatMap((line) => (after?.lines[line - 1] === '' ? [] : current.has(line))),
    ];
    return sides.length > 0 && sides.every(Boolean);
  });
}

/** Line endings can matter, as in a shell script, so the line says what became of them. */
function lineEndings(before: SourceText, after: SourceText): string | undefined {
  const isSame = before.lines.length === after.lines.length && before.lines.every((line, n) => line === after.lines[n]);
  if (!isSame) return undefined;
  const [was, now] = [describeEndings(before), describeEndings(after)];
  return was === now
    ? 'only its encoding or some line endings changed'
    : `only line endings changed: now ${now}, was ${was}`;
}

function describeEndings({ text }: SourceText): string {
  const kinds = [text.includes('\r\n') && 'CRLF', /(?<!\r)\n/.test(text) && 'LF'].filter(Boolean).join(' and ');
  return text.endsWith('\n') ? kinds : `${kinds && `${kinds} with `}no final newline`;
}

function importsOnly(changed: ChangedFile): string | undefined {
  const { file, edits, before, after } = changed;
  if (importEdits(changed).length < edits.length) return undefined;
  const summary = summarizeImports(importsOf(file, before), importsOf(file, after));
  return summary.length <= MAX_SUMMARY_CHARS ? `imports only: ${redact(summary)}` : undefined;
}

function reformatted(changed: ChangedFile, before: SourceText, after: SourceText): string | undefined {
  const { file, edits } = changed;
  const removed = edits.flatMap((edit) => textRemovedBy(edit, changed));
  const added = edits.flatMap((edit) => textAddedBy(edit, changed));
  // Git may pair the lines of a long reformatting differently, which leaves the same characters in another order.
  if (removed.join('').replace(LAYOUT, '').length !== added.join('').replace(LAYOUT, '').length) return undefined;
  if (before.text.replace(LAYOUT, '') !== after.text.replace(LAYOUT, '')) return undefined;
  const meaning = meaningOf(file, before.lines.join('\n'));
  return meaning !== undefined && meaning === meaningOf(file, after.lines.join('\n')) ? 'reformatted only' : undefined;
}
