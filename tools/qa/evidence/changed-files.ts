import type { Range } from '../../git/changes.ts';
import { versionsOf } from '../../git/changes.ts';
import { type DiffOptions, readDiff } from '../../git/diff.ts';
import { roleOf } from '../../git/file-role.ts';
import { describeObjects } from '../../git/objects.ts';
import type { FileDiff, Hunk } from '../../git/parse-diff.ts';
import { holdsSecrets } from '../../git/patch-text.ts';
import type { Repository } from '../../git/repository.ts';
import { boundLanguageOf } from '../languages/languages.ts';
import { MAX_DIFF_BYTES, MAX_SHOWN_FILE_BYTES, MAX_SOURCE_BYTES } from '../limits.ts';
import { languageOf, sourceKindOf } from '../source/file-kinds.ts';
import { SourceText } from '../source/source-text.ts';
import type { SourceTree } from '../source/source-tree.ts';
import type { ChangedFile, Edit } from './evidence.ts';

/** Their names go on one command line. */
const MAX_HIDDEN_FILES = 100;

type EditedFile = FileDiff & { edits: Edit[] };

/** The changed files with both versions of each. The same git call loads all the source in their languages. */
export function readChangedFiles(repository: Repository, range: Range, tree: SourceTree): ChangedFile[] {
  const diffs = withHiddenCode(repository, range, tree, readEdits(repository, range));
  const readable = diffs.filter((diff) => !reasonToWithhold(diff));
  const huge = findHuge(repository, readable);
  const versions = readable.flatMap((diff) => (huge.has(diff) ? [] : versionsOf(diff)));
  const languages = new Set(readable.flatMap(({ path }) => boundLanguageOf(path) ?? []));
  const programs = [...languages].flatMap(({ isSettings, isSource }) => [
    ...(isSettings ? tree.filesWhere(isSettings) : []),
    ...tree.filesWhere(isSource),
  ]);
  tree.load([...versions, ...programs]);
  return diffs.map((diff) => describeFile(diff, huge.has(diff) ? 'too large' : reasonToWithhold(diff), tree));
}

function readEdits(repository: Repository, range: Range, options: DiffOptions = {}): EditedFile[] {
  const diffs = readDiff(repository, range, { ...options, context: 0, maxFileBytes: MAX_DIFF_BYTES });
  return Array.from(diffs, (diff) => ({ ...diff, hunks: [], edits: diff.hunks.map(editOf) }));
}

/** A `-diff` in `.gitattributes` makes git call a file binary. The change under review must not hide its code that way. */
function withHiddenCode(repository: Repository, range: Range, tree: SourceTree, diffs: EditedFile[]): EditedFile[] {
  const code = diffs.filter(
    ({ binary, path }) => binary && roleOf(path) === 'source' && (boundLanguageOf(path) || languageOf(path)),
  );
  const sizes = describeObjects(
    repository,
    code.map((diff) => versionsOf(diff).at(-1)?.id ?? ''),
  );
  const small = code
    .filter((_, index) => (sizes[index]?.size ?? Infinity) <= MAX_SOURCE_BYTES)
    .slice(0, MAX_HIDDEN_FILES);
  tree.load(small.flatMap(versionsOf));
  const hidden = small
    .map(versionsOf)
    .filter((versions) => versions.every(({ id }) => tree.blob(id)?.includes(0) === false));
  if (hidden.length === 0) return diffs;
  const paths = hidden.flat().map(({ path }) => path);
  const byPath = new Map(readEdits(repository, range, { paths, asText: true }).map((diff) => [diff.path, diff]));
  return diffs.map((diff) => byPath.get(diff.path) ?? diff);
}

function describeFile(diff: EditedFile, reason: ChangedFile['withheld'], tree: SourceTree): ChangedFile {
  const { path: file, status, linesAdded, linesRemoved, before, after } = diff;
  const withheld = reason ?? (versionsOf(diff).every(({ id }) => tree.blob(id)) ? undefined : 'unreadable');
  const oldBytes = before && tree.blob(before.id);
  const facts = {
    file,
    previousFile: status === 'renamed' ? before?.path : undefined,
    status,
    role: roleOf(file),
    sourceKind: sourceKindOf(file),
    linesAdded,
    linesRemoved,
    modeChange: before && after && before.mode !== after.mode ? `${before.mode} to ${after.mode}` : undefined,
  };
  if (withheld) return { ...facts, withheld, edits: [] };
  return { ...facts, edits: diff.edits, before: oldBytes && new SourceText(oldBytes), after: tree.read(file) };
}

function reasonToWithhold(diff: FileDiff): ChangedFile['withheld'] {
  const kind = versionsOf(diff).find((version) => version.kind !== 'file')?.kind;
  if (kind === 'symlink' || kind === 'submodule') return kind;
  if (holdsSecrets(diff)) return 'secret';
  if (diff.filtered) return 'filtered';
  if (diff.binary) return 'binary';
  if (roleOf(diff.path) === 'generated' && !boundLanguageOf(diff.path)) return 'generated';
  return diff.omittedLines > 0 ? 'too large' : undefined;
}

/** A small edit may lie in a data file of any size. The source of a bound language is all loaded anyway. */
function findHuge(repository: Repository, diffs: readonly FileDiff[]): Set<FileDiff> {
  const others = diffs.filter(
    ({ path, status }) => !boundLanguageOf(path) && status !== 'added' && status !== 'deleted',
  );
  const sizes = describeObjects(
    repository,
    others.map(({ after }) => after?.id ?? ''),
  );
  return new Set(others.filter((_, index) => (sizes[index]?.size ?? 0) > MAX_SHOWN_FILE_BYTES));
}

function editOf({ oldStart, oldLines, newStart, newLines }: Hunk): Edit {
  return {
    oldStart: oldLines === 0 ? oldStart + 1 : oldStart,
    oldCount: oldLines,
    newStart: newLines === 0 ? newStart + 1 : newStart,
    newCount: newLines,
  };
}
