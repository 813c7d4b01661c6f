// Added lines that a rule matches. Few do, so a file is scanned for its comments and strings only once one has.

import { textRemovedBy } from '../evidence/edits.ts';
import type { ChangedFile, Edit } from '../evidence/evidence.ts';
import { linesFrom } from '../evidence/line-numbers.ts';
import { normalized } from '../evidence/removals.ts';
import { isSample } from './intent.ts';
import { Places } from './places.ts';
import type { Pointer } from './pointer.ts';
import { type Rule, rulesOf } from './rules.ts';

/** A longer line was not typed by a person. */
const MAX_LINE_CHARS = 500;

interface Match {
  readonly rule: Rule;
  readonly edit: Edit;
  readonly line: number;
}

export function findMarkedLines(files: readonly ChangedFile[]): Pointer[] {
  let removed: Map<string, number> | undefined;
  const hasMoved = (text: string | undefined): boolean => {
    removed ??= countRemovedLines(files);
    const left = removed.get(normalized(text)) ?? 0;
    removed.set(normalized(text), left - 1);
    return left > 0;
  };
  return files.flatMap((changed) => {
    const { file, after, role } = changed;
    if (!after || role !== 'source' || isSample(file)) return [];
    const matches = matchesIn(changed, after.lines).filter(({ line }) => !hasMoved(after.lines[line - 1]));
    return withoutRewritten(matches, changed).map(({ rule, line }) => ({
      kind: rule.kind,
      file,
      line,
      text: after.line(line).trim(),
    }));
  });
}

function matchesIn(changed: ChangedFile, lines: readonly string[]): Match[] {
  const rules = rulesOf(changed.file).filter(({ onlyIn = changed.sourceKind }) => onlyIn === changed.sourceKind);
  const places = new Places(changed.file, lines);
  const applies = (rule: Rule, line: number): boolean => {
    const text = lines[line - 1]?.trimEnd() ?? '';
    if (text.length > MAX_LINE_CHARS || !rule.pattern.test(text)) return false;
    if (rule.unless?.(changed, line, rule.pattern)) return false;
    const found = [...text.matchAll(new RegExp(rule.pattern, `${rule.pattern.flags}g`))];
    return found.some(({ index }) => places.isIn(rule.place, line, index));
  };
  return changed.edits.flatMap((edit) =>
    linesFrom(edit.newStart, edit.newCount).flatMap((line) => {
      const rule = rules.find((one) => applies(one, line));
      return rule ? { rule, edit, line } : [];
    }),
  );
}

/** A line that had the mark before its edit, such as a skipped test with a new title, has gained nothing. */
function withoutRewritten(matches: readonly Match[], changed: ChangedFile): Match[] {
  const oldLines = new Map<Edit, string[]>();
  return matches.filter(({ rule, edit }) => {
    const old = oldLines.get(edit) ?? textRemovedBy(edit, changed);
    oldLines.set(edit, old);
    const index = old.findIndex(
      (text) => text.length <= MAX_LINE_CHARS && rule.pattern.test(text) && !isCommentedOut(text, rule),
    );
    if (index >= 0) old.splice(index, 1);
    return index < 0;
  });
}

function isCommentedOut(text: string, { place }: Rule): boolean {
  return place === 'code' && /^\s*(?:\/\/|# )/.test(text);
}

function countRemovedLines(files: readonly ChangedFile[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { before, edits } of files) {
    for (const line of edits.flatMap(({ oldStart, oldCount }) => linesFrom(oldStart, oldCount))) {
      const text = normalized(before?.lines[line - 1]);
      counts.set(text, (counts.get(text) ?? 0) + 1);
    }
  }
  return counts;
}
