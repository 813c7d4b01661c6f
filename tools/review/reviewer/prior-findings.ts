import { readDiff } from '../../git/diff.ts';
import type { FileDiff } from '../../git/parse-diff.ts';
import type { Repository } from '../../git/repository.ts';
import { type Finding, type Review, roundsOf } from '../model/review.ts';

interface Drift {
  /** Whether its line, or with no line its file, differs from when it was raised. `null` where it names no file. */
  readonly linesChanged: boolean | null;
  /** Where an unchanged line is in the current snapshot. */
  readonly currentLine: number | null;
  /** The name that its file has there. */
  readonly currentFile: string | null;
}

export type PriorFinding = Finding & Drift;

/** The findings of all rounds, newest first, each traced from the snapshot that it was raised on to the current one. */
export function priorFindingsOf(snapshots: Repository, review: Review): PriorFinding[] {
  const traced = roundsOf(review).flatMap(({ round, tree }) => {
    const findings = review.findings.filter((finding) => finding.round === round);
    const needsDiff = findings.some(({ file }) => file !== undefined);
    const diffs = needsDiff ? [...readDiff(snapshots, { base: tree, head: review.current.tree }, { context: 0 })] : [];
    return findings.map((finding) => ({ ...finding, ...driftOf(finding, diffs) }));
  });
  return traced.reverse();
}

function driftOf({ file, line, endLine }: Finding, diffs: readonly FileDiff[]): Drift {
  if (file === undefined) return { linesChanged: null, currentLine: null, currentFile: null };
  const diff = diffs.find(({ before, path }) => (before?.path ?? path) === file);
  if (!diff) return { linesChanged: false, currentLine: line ?? null, currentFile: file };
  const changed = { linesChanged: true, currentLine: null, currentFile: diff.path };
  if (line === undefined || !diff.before || !diff.after || diff.binary || diff.omittedLines > 0) return changed;
  let shift = 0;
  for (const { oldStart, oldLines, newLines } of diff.hunks) {
    // An insertion starts at the line that it follows.
    const first = oldLines === 0 ? oldStart + 1 : oldStart;
    if ((endLine ?? line) < first) break;
    if (line < first + oldLines) return changed;
    shift += newLines - oldLines;
  }
  return { linesChanged: false, currentLine: line + shift, currentFile: diff.path };
}
