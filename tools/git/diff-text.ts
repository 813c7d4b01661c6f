import { groupBy } from '../lib/collections/group-by.ts';
import { redact } from '../lib/redaction/redact.ts';
import { keepLines, largestThatFits } from '../lib/text/budget.ts';
import { count, withCommas } from '../lib/text/wording.ts';
import type { FileChange, Range } from './changes.ts';
import { readDiff } from './diff.ts';
import { FILE_ROLES, roleOf } from './file-role.ts';
import type { FileDiff } from './parse-diff.ts';
import { holdsSecrets, hunksText, patchHeader, quotePath } from './patch-text.ts';
import type { Repository } from './repository.ts';

/** The least that is shown of a file. With less room for each, it is better to show some files than scraps of all. */
const MIN_SHARE_CHARS = 1_200;
const OMISSIONS_SHARE = 0.1;
const MIN_OMISSIONS_CHARS = 60;
const CUT_NOTE_CHARS = 60;
/** More is read than can be shown, so that a secret across the cut is whole when it is redacted. */
const READ_AHEAD_BYTES = 8_192;
const MAX_BYTES_PER_CHAR = 3;

export interface DiffLimits {
  readonly maxChars: number;
  readonly perFileChars: number;
  /** By path. Lower ranks get room first; without one, a file has the rank of its role. */
  readonly ranks?: ReadonlyMap<string, number>;
}

export interface ShownFile extends FileChange {
  readonly shown: 'whole' | 'cut' | 'omitted' | 'secret';
  /** Lines of its hunks that the text lacks. */
  readonly omittedLines: number;
}

export interface DiffText {
  /** Redacted, and within `maxChars` together with its notes on what was left out. */
  readonly text: string;
  /** Every changed file, hand-written source first. */
  readonly files: readonly ShownFile[];
}

/** Reads as much of each file as `fitDiff` could show. Callers see the files before they know the room for the diff. */
export function readDiffToFit(repository: Repository, range: Range, perFileChars: number): FileDiff[] {
  return [...readDiff(repository, range, { maxFileBytes: perFileChars * MAX_BYTES_PER_CHAR + READ_AHEAD_BYTES })];
}

/** A unified diff for a prompt. */
export function fitDiff(diffs: readonly FileDiff[], limits: DiffLimits): DiffText {
  const measured = diffs.map((diff) => measure(diff, limits));
  let parts = shareOut(measured, limits);
  let omissions = '';
  if (parts.some(({ file }) => file.shown === 'omitted')) {
    const reserved = Math.max(MIN_OMISSIONS_CHARS, Math.floor(limits.maxChars * OMISSIONS_SHARE));
    parts = shareOut(measured, { ...limits, maxChars: limits.maxChars - reserved });
    const omitted = parts.map(({ file }) => file).filter(({ shown }) => shown === 'omitted');
    omissions = listOmissions(omitted, Math.min(reserved, limits.maxChars));
  }
  return { text: parts.map(({ text }) => text).join('') + omissions, files: parts.map(({ file }) => file) };
}

interface Measured {
  readonly diff: FileDiff;
  readonly rank: number;
  readonly header: string;
  /** About what the whole of it would take. */
  readonly size: number;
}

interface Part {
  readonly text: string;
  readonly file: ShownFile;
}

/** Each rank takes what the one before left. Within a rank, small files are whole and large ones get equal shares. */
function shareOut(files: readonly Measured[], { maxChars, perFileChars }: DiffLimits): Part[] {
  const parts: Part[] = [];
  let room = maxChars;
  for (const [, group] of [...groupBy(files, ({ rank }) => rank)].sort(([a], [b]) => a - b)) {
    const fits = (share: number): boolean => group.reduce((sum, { size }) => sum + Math.min(size, share), 0) <= room;
    const share = Math.max(largestThatFits(perFileChars, fits), Math.min(MIN_SHARE_CHARS, perFileChars));
    for (const file of group) {
      const part = fitFile(file, Math.min(share, room));
      room -= part.text.length;
      parts.push(part);
    }
  }
  return parts;
}

function measure(diff: FileDiff, { ranks }: DiffLimits): Measured {
  const header = patchHeader(diff);
  const lines = holdsSecrets(diff)
    ? []
    : diff.hunks.flatMap((hunk) => [`@@ -000,00 +000,00 @@ ${hunk.heading}`, ...hunk.lines]);
  const size = lines.reduce((sum, line) => sum + line.length + 1, header.length + CUT_NOTE_CHARS);
  return { diff, rank: ranks?.get(diff.path) ?? FILE_ROLES.indexOf(roleOf(diff.path)), header, size };
}

function fitFile({ diff, header }: Measured, limit: number): Part {
  const { hunks, ...change } = diff;
  const part = (text: string, shown: ShownFile['shown'], omittedLines: number): Part => ({
    text,
    file: { ...change, shown, omittedLines },
  });
  const allLines = hunks.reduce((sum, hunk) => sum + hunk.lines.length, diff.omittedLines);
  if (header.length > limit) return part('', 'omitted', allLines);
  if (holdsSecrets(diff)) return part(header, 'secret', allLines);
  const body = hunksText(diff);
  if (diff.omittedLines === 0 && header.length + body.length <= limit) return part(header + body, 'whole', 0);

  const room = limit - header.length - CUT_NOTE_CHARS;
  if (room < 0) return part('', 'omitted', allLines);
  const kept = keepLines(body, room, 'characters').text;
  const dropped = body
    .slice(kept.length)
    .split('\n')
    .filter((line) => /^[ +-]/.test(line));
  const omittedLines = dropped.length + diff.omittedLines;
  return part(`${header}${kept}[… ${count(omittedLines, 'more line')} of this file's diff cut]\n`, 'cut', omittedLines);
}

function listOmissions(files: readonly ShownFile[], limit: number): string {
  const names = files
    .slice(0, limit)
    .map((file) => redact(`${quotePath(file.path)} (+${file.linesAdded} -${file.linesRemoved})`));
  const note = (named: number): string => {
    const rest = named < files.length ? [`and ${withCommas(files.length - named)} more`] : [];
    const list = named > 0 ? `: ${[...names.slice(0, named), ...rest].join(', ')}` : '';
    return `[${count(files.length, 'changed file')} not shown${list}]\n`;
  };
  const text = note(largestThatFits(names.length, (named) => note(named).length <= limit));
  return text.length <= limit ? text : '';
}
