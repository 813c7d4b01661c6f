import path from 'node:path';
import { describeObjects, readBlobs } from '../../git/objects.ts';
import type { Repository } from '../../git/repository.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { isObject } from '../../lib/json/json.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import { count } from '../../lib/text/wording.ts';
import type { FindingInput } from '../model/events.ts';
import { requireText } from '../model/guards.ts';
import { type Review, roundsOf } from '../model/review.ts';
import { NO_EXPECTATION } from '../model/wording.ts';

const NEWLINE = 10;

/** A reviewer's JSON list. One invalid finding refuses them all. */
export function readFindings(value: unknown, origin: string): FindingInput[] {
  const findings = Array.isArray(value) ? value.map(tidy) : value;
  return conform<FindingInput[]>(findings, loadSchema('review-findings'), origin, 'invalid_input');
}

export function findingFromIssue(text: string): FindingInput {
  return { severity: 'major', expected: NO_EXPECTATION, actual: requireText(text, '--issue') };
}

/** The findings with each file as a path from the top. Throws where a file or line is not in what was reviewed. */
export function placeFindings(
  snapshots: () => Repository,
  review: Review,
  findings: readonly FindingInput[],
): FindingInput[] {
  const faults: string[] = [];
  const placed = findings.map((finding, index) => {
    const file = finding.file === undefined ? undefined : fromTop(review, finding.file);
    const fault = rangeFault(finding) ?? placeFault(snapshots, review, file, finding.endLine ?? finding.line);
    if (fault) faults.push(`Finding ${index + 1}: ${fault}.`);
    return { ...finding, file };
  });
  if (faults.length > 0) throw new KitError('invalid_input', `${faults.join(' ')} No finding was stored.`);
  return placed;
}

/** Models write `null` or a blank for a field that they leave out, `"12"` for a line, and `Major` for a severity. */
function tidy(finding: unknown): unknown {
  if (!isObject(finding)) return finding;
  const fields = Object.entries(finding).filter(([, value]) =>
    typeof value === 'string' ? value.trim() !== '' : value !== null,
  );
  const tidyField = ([key, value]: [string, unknown]): [string, unknown] => {
    if (typeof value !== 'string') return [key, value];
    if ((key === 'line' || key === 'endLine') && /^\d+$/.test(value)) return [key, Number(value)];
    return [key, key === 'severity' ? value.trim().toLowerCase() : value];
  };
  return Object.fromEntries(fields.map(tidyField));
}

function fromTop({ worktree, checkouts }: Review, written: string): string {
  const top = [...checkouts, worktree].find((folder) => written.startsWith(`${folder}${path.sep}`));
  const relative = top === undefined ? written : written.slice(top.length + 1);
  return path.posix.normalize(relative.replaceAll(path.sep, '/'));
}

function rangeFault({ line, endLine }: FindingInput): string | undefined {
  if (endLine === undefined) return undefined;
  if (line === undefined) return 'it has an "endLine" but no "line"';
  return endLine < line ? `its "endLine" ${endLine} is before its "line" ${line}` : undefined;
}

function placeFault(
  snapshots: () => Repository,
  review: Review,
  file: string | undefined,
  line: number | undefined,
): string | undefined {
  if (file === undefined) return line === undefined ? undefined : 'it has a "line" but no "file"';
  const notThere = `"${file}" is not a file of the reviewed change or snapshot${whatWasMeant(review, file)}`;
  if (/^\.\.(?:\/|$)/.test(file)) return notThere;
  const repository = snapshots();
  // A file that the change deletes is found on the side that it was deleted from.
  const sides = [
    review.current.tree,
    ...roundsOf(review)
      .map(({ from }) => from)
      .reverse(),
  ];
  const blob = describeObjects(
    repository,
    sides.map((side) => `${side}:${file}`),
  ).find((object) => object?.type === 'blob');
  if (!blob)
    return review.current.changedFiles.some((change) => change.path === file) && line === undefined
      ? undefined
      : notThere;
  if (line === undefined) return undefined;
  const lines = countLines(readBlobs(repository, [blob.id])[0] ?? Buffer.alloc(0));
  return line <= lines ? undefined : `${file} has ${count(lines, 'line')}, so there is no line ${line}`;
}

/** Reviewers copy a path from a diff's header, from a subfolder or with its line. */
function whatWasMeant(review: Review, written: string): string {
  const name = written.replace(/(?::\d+)+$/, '');
  const changed = roundsOf(review).flatMap(({ changedFiles }) => changedFiles.map((change) => change.path));
  const meant = changed.find((file) => `/${file}`.endsWith(`/${name}`) || name.endsWith(`/${file}`));
  return meant === undefined ? '' : ` ("file" is the path alone, from the repository's top, such as "${meant}")`;
}

function countLines(content: Buffer): number {
  let lines = content.length > 0 && content.at(-1) !== NEWLINE ? 1 : 0;
  for (let at = content.indexOf(NEWLINE); at >= 0; at = content.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}
