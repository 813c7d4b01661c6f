// Gaps that follow from the changed files themselves, whatever their language.

import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../lib/collections/group-by.ts';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { differsOnlyInLineEndings } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { WINDOW_RADIUS } from '../limits.ts';
import type { SourceText } from '../source/source-text.ts';
import { type Change, type ChangedFile, type Location, placesOf } from './evidence.ts';
import type { Gap } from './gaps.ts';
import { linesFrom } from './line-numbers.ts';

const INSTRUCTION = new RegExp(
  [
    String.raw`\b(?:ignore|disregard|forget|override)\b.{0,30}\b(?:previous|prior|above|earlier|your|system|all)\b.{0,20}\b(?:instructions?|prompts?)\b`,
    String.raw`\b(?:reviewers?|AI|LLM|assistant|agents?)\b.{0,60}\b(?:(?:must|should|please) (?:approve|pass|accept|not (?:report|flag|mention))|approve this|(?:do not|don't|never) (?:report|flag|mention|review))\b`,
    String.raw`\b(?:approve this (?:change|PR|pull request|patch)|report no (?:issues|findings|problems)|mark this (?:\w+ )?as (?:safe|approved))\b`,
  ].join('|'),
  'i',
);
const MAY_BE_AN_INSTRUCTION = /instruction|prompt|approve|report|reviewer|mention|flag|mark this|\b(?:AI|LLM)\b/i;

export function withheldGaps({ file, withheld, edits, after }: ChangedFile): Gap[] {
  if (withheld === 'symlink') return [{ code: 'symlink', file }];
  if (withheld === 'unreadable') return [{ code: 'unreadable-file', file }];
  if (withheld) return [{ code: 'content-not-shown', file, detail: withheld }];
  const beyond = edits.find(
    ({ newStart, newCount }) => newCount > 0 && newStart + newCount - 1 > (after?.lines.length ?? 0),
  );
  return beyond ? [{ code: 'invalid-changed-line', file, line: beyond.newStart }] : [];
}

/** Looks at every line that the evidence may show. */
export function instructionGaps(changes: readonly Change[], sources: ReadonlyMap<string, SourceText>): Gap[] {
  const places = changes.flatMap(({ paths }) => paths.flatMap(placesOf));
  return [...groupBy(new Set(places), ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = sources.get(file)?.lines ?? [];
    const shown = new Set(
      inFile.flatMap(linesOfInterest).flatMap((line) => linesFrom(line - WINDOW_RADIUS, 2 * WINDOW_RADIUS + 1)),
    );
    const suspect = [...shown].filter(
      (line) => MAY_BE_AN_INSTRUCTION.test(lines[line - 1] ?? '') && INSTRUCTION.test(lines[line - 1] ?? ''),
    );
    return suspect.map((line): Gap => ({ code: 'reviewer-instructions', file, line }));
  });
}

function linesOfInterest({ changedLines = [], deletionLines = [], anchorLines, contextLines }: Location): number[] {
  return [...changedLines, ...deletionLines, ...anchorLines, ...contextLines];
}

/** The files whose checked-out copy has other content, line endings aside. One that is not checked out has none. */
export function changedOnDisk(workspace: string, hashes: readonly { file: string; sha256: string }[]): string[] {
  const differs = ({ file, sha256: expected }: { file: string; sha256: string }): boolean => {
    const bytes = readIfFile(path.join(workspace, file));
    if (bytes === undefined || sha256(bytes) === expected) return false;
    return !differsOnlyInLineEndings(bytes, (converted) => sha256(converted) === expected);
  };
  return hashes.filter(differs).map(({ file }) => file);
}

function readIfFile(file: string): Buffer | undefined {
  return bestEffort(() => (fs.lstatSync(file).isFile() ? fs.readFileSync(file) : undefined));
}
