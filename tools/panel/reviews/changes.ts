import type { Range } from '../../git/changes.ts';
import { readDiff } from '../../git/diff.ts';
import { emptyTree } from '../../git/objects.ts';
import type { FileDiff } from '../../git/parse-diff.ts';
import { holdsSecrets } from '../../git/patch-text.ts';
import type { Repository } from '../../git/repository.ts';
import { shortId } from '../../git/short-id.ts';
import { KitError } from '../../lib/errors/errors.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { count } from '../../lib/text/wording.ts';
import type { ChangedFile } from '../../review/model/events.ts';
import { type Finding, type Review, roundsOf } from '../../review/model/review.ts';
import { priorFindingsOf } from '../../review/reviewer/prior-findings.ts';
import { locateReview } from '../../review/store/locate.ts';
import { readReview } from '../../review/store/read.ts';
import { snapshotsOf } from '../../review/store/snapshots.ts';
import type { Reference } from '../http/requests.ts';
import { aroundChanges, CONTEXT_ROWS, type DiffRow, diffRows, type PlacedFinding } from './diff-rows.ts';

/** Files past this many rows come without theirs, and are asked for one by one. */
const ROWS_AT_ONCE = 4_000;
const MAX_ROWS_OF_A_FILE = 10_000;
const WHOLE_FILE_CONTEXT = 1_000_000;

export interface ChangesQuery extends Reference {
  /** Only this round's changes. By default, all since the base. */
  readonly round?: string;
  /** Only this file. */
  readonly path?: string;
}

export interface ShownFile extends Omit<ChangedFile, 'status'> {
  /** An unchanged file is shown only for its findings. */
  readonly status: ChangedFile['status'] | 'unchanged';
  /** It differs whenever either side's content does. */
  readonly version: string;
  readonly withheld: 'binary' | 'secret' | 'filtered' | 'deferred' | null;
  readonly rows: readonly DiffRow[];
  /** Unchanged lines follow the last row. */
  readonly goesOn: boolean;
  readonly omittedLines: number;
  /** Where the change sets another one, as git writes it. */
  readonly mode: { readonly before: string; readonly after: string } | null;
  /** The findings that have no row: on the whole file, on a line that has changed since, or on one that is not shown. */
  readonly findings: readonly (Finding & { readonly lineChanged: boolean })[];
}

export interface Changes {
  /** The round whose snapshot is shown. */
  readonly round: number;
  readonly files: readonly ShownFile[];
  /** The findings that name no file of this snapshot. */
  readonly findings: readonly Finding[];
}

interface OpenRange {
  readonly review: Review;
  readonly snapshots: Repository;
  readonly round: number;
  readonly range: Range;
}

export function readChanges(home: Home, query: ChangesQuery): Changes {
  const { path } = query;
  const { review, snapshots, round, range } = openRange(home, query);
  const placed = placeFindings(snapshots, review, round);

  const files: ShownFile[] = [];
  let room = path === undefined ? ROWS_AT_ONCE : MAX_ROWS_OF_A_FILE;
  // One line more than is shown tells whether the file goes on.
  for (const diff of readDiff(snapshots, range, { context: CONTEXT_ROWS + 1 })) {
    if (path !== undefined && diff.path !== path) continue;
    const paths = [diff.path, diff.before?.path ?? diff.path];
    const own = placed.filter(({ file }) => file !== null && paths.includes(file));
    const file = showFile(own.length > 0 ? withAllLines(snapshots, range, diff) : diff, own);
    const isDeferred = file.rows.length > room && own.length === 0;
    files.push(isDeferred ? { ...file, rows: [], omittedLines: 0, withheld: 'deferred' } : file);
    if (!isDeferred) room = Math.max(0, room - file.rows.length);
  }
  if (path !== undefined) return { round, files, findings: [] };

  files.push(...unchangedFiles(snapshots, range.head, withoutFile(placed, files)));
  return { round, files, findings: withoutFile(placed, files).map(({ finding }) => finding) };
}

export function openRange(home: Home, { id, round }: ChangesQuery): OpenRange {
  const stored = readReview(locateReview(home, id));
  const { review } = stored;
  const snapshots = snapshotsOf(home, stored);
  const shown = round === undefined ? review.current : roundsOf(review)[Number(round) - 1];
  if (!shown) throw new KitError('not_found', `Review ${review.id} has only ${count(review.current.round, 'round')}.`);
  const range = { base: round === undefined ? review.base.id : shown.from, head: shown.tree };
  return { review, snapshots, round: shown.round, range };
}

/** The current snapshot shows every finding, traced to where its line is now. An earlier one shows its own. */
function placeFindings(snapshots: Repository, review: Review, round: number): PlacedFinding[] {
  if (round !== review.current.round) {
    const raised = review.findings.filter((finding) => finding.round === round);
    return raised.map((finding) => ({ finding, file: finding.file ?? null, line: finding.line ?? null }));
  }
  const traced = priorFindingsOf(snapshots, review).reverse();
  return traced.map(({ currentFile: file, currentLine: line, linesChanged, ...finding }) => ({ finding, file, line }));
}

function withoutFile(placed: readonly PlacedFinding[], files: readonly ShownFile[]): PlacedFinding[] {
  const paths = new Set(files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  return placed.filter(({ file }) => file === null || !paths.has(file));
}

function unchangedFiles(snapshots: Repository, tree: string, placed: readonly PlacedFinding[]): ShownFile[] {
  const paths = placed.flatMap(({ file }) => file ?? []);
  return readUnchanged(snapshots, tree, paths).map((diff) => {
    const own = placed.filter(({ file }) => file === diff.path);
    return { ...showFile(diff, own), status: 'unchanged' };
  });
}

/** A finding's line may be far from any change, so its file is read whole, to be thinned out later. */
function withAllLines(snapshots: Repository, range: Range, diff: FileDiff): FileDiff {
  const { path, before, after } = diff;
  // Git prints no line of a file that has only another name or mode.
  const [whole = diff] =
    before?.id === after?.id
      ? readUnchanged(snapshots, range.head, [path])
      : readDiff(snapshots, range, { paths: [path, before?.path ?? path], context: WHOLE_FILE_CONTEXT });
  return whole.omittedLines > 0 ? diff : { ...diff, hunks: whole.hunks, omittedLines: 0 };
}

/** Read as additions to the empty tree, so that they pass the same guards as any diff. */
export function readUnchanged(snapshots: Repository, tree: string, paths: readonly string[]): FileDiff[] {
  if (paths.length === 0) return [];
  return Array.from(readDiff(snapshots, { base: emptyTree(snapshots), head: tree }, { paths }), (diff) => {
    const hunks = diff.hunks.map((hunk) => ({
      ...hunk,
      oldStart: hunk.newStart,
      lines: hunk.lines.map((line) => line.replace(/^\+/, ' ')),
    }));
    return { ...diff, hunks, linesAdded: 0 };
  });
}

function showFile(diff: FileDiff, placed: readonly PlacedFinding[]): ShownFile {
  const { path, status, before, after, binary, linesAdded, linesRemoved } = diff;
  const isSecret = holdsSecrets(diff);
  const known = isSecret ? [] : diffRows(diff, placed);
  const allRows = aroundChanges(known);
  const omittedLines = diff.omittedLines + Math.max(0, allRows.length - MAX_ROWS_OF_A_FILE);
  const rows = allRows.slice(0, MAX_ROWS_OF_A_FILE);
  const beside = new Set(rows.flatMap(({ findings = [] }) => findings));
  return {
    path,
    oldPath: status === 'renamed' ? before?.path : undefined,
    status,
    linesAdded,
    linesRemoved,
    mode: before && after && before.mode !== after.mode ? { before: before.mode, after: after.mode } : null,
    version: [before, after].map((side) => shortId(side?.id ?? '')).join('..'),
    withheld: (isSecret && 'secret') || (diff.filtered && 'filtered') || (binary && 'binary') || null,
    rows,
    goesOn: omittedLines === 0 && known.at(-1) !== rows.at(-1),
    omittedLines,
    findings: placed
      .filter(({ finding }) => !beside.has(finding))
      .map(({ finding, line }) => ({ ...finding, lineChanged: finding.line !== undefined && line === null })),
  };
}
