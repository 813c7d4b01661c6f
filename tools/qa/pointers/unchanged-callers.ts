// Calls that the change left as they were, though they no longer fit. Callers come from the evidence, in any language;
// the lists of parameters and arguments are read from the text.
import { groupBy } from '../../lib/collections/group-by.ts';
import { isEdited } from '../evidence/edits.ts';
import { type Change, type ChangedFile, isUse, type Step, type Use } from '../evidence/evidence.ts';
import { sortedLines } from '../evidence/line-numbers.ts';
import type { SourceText } from '../source/source-text.ts';
import { callsAt } from './calls.ts';
import { findChangedSignature } from './changed-signature.ts';
import { mismatchOf } from './mismatch.ts';
import type { Pointer } from './pointer.ts';

export function findUnchangedCallers(
  files: readonly ChangedFile[],
  changes: readonly Change[],
  sources: ReadonlyMap<string, SourceText>,
): Pointer[] {
  const byFile = new Map(files.map((changed) => [changed.file, changed]));
  return changes.flatMap((change) => {
    const { file, line, symbol = '' } = change.source;
    const changed = byFile.get(file);
    const [name = '', owner] = symbol.split('.').reverse();
    if (!changed || change.status !== 'modified' || change.search === 'none' || !/^[\w$#]+$/.test(name)) return [];
    const signature = findChangedSignature(changed, line, name);
    if (!signature) return [];
    const called = { name, owner, hasReceiver: signature.now.hasReceiver };
    return directUses(change).flatMap((use): Pointer[] => {
      const source = sources.get(use.file);
      const edits = byFile.get(use.file)?.edits ?? [];
      const calls = source ? callsAt(use, source, called) : [];
      const unchanged = calls.filter(({ lastLine }) => !isEdited(edits, use.line, lastLine));
      const mismatch = unchanged.map((call) => mismatchOf(use.file, call, signature)).find(Boolean);
      if (!source || !mismatch) return [];
      const callee = { name: symbol, file, line, mismatch };
      return [{ kind: 'unchanged-caller', ...use, text: source.line(use.line).trim(), callee }];
    });
  });
}

/** The lines that use the declaration itself, each once and in order. */
function directUses({ paths }: Change): Use[] {
  const steps = paths.flatMap(({ via, test }): Step | [] => via.find(isUse) ?? test ?? []);
  return [...groupBy(steps, ({ file }) => file)].flatMap(([file, inFile]) =>
    sortedLines(inFile.flatMap(({ useLines }) => useLines)).map((line) => ({ file, line })),
  );
}
