import { type EntryKind, kindOfMode } from './objects.ts';
import type { Repository } from './repository.ts';
import { runGit, splitFields } from './run-git.ts';

/**
 * Git's plumbing reads none of the user's display settings. The flags also switch off external diff and textconv
 * programs.
 */
export const DIFF_TREE = [
  'diff-tree',
  '-r',
  '-z',
  '--raw',
  '--find-renames',
  '-l2000',
  '--no-ext-diff',
  '--no-textconv',
];

const RAW_FIELD = /^:(\d+) (\d+) (\w+) (\w+) ([A-Z])/;
const STATUSES: Readonly<Record<string, ChangeStatus>> = { A: 'added', D: 'deleted', R: 'renamed' };

/** Two ids, each of a commit or a tree. */
export interface Range {
  readonly base: string;
  readonly head: string;
}

export type ChangeStatus = 'added' | 'modified' | 'deleted' | 'renamed';

export interface FileVersion {
  readonly path: string;
  readonly id: string;
  readonly mode: string;
  readonly kind: EntryKind;
}

export interface ChangedEntry {
  /** The new path; for a deleted file, the old one. */
  readonly path: string;
  readonly status: ChangeStatus;
  readonly before: FileVersion | undefined;
  readonly after: FileVersion | undefined;
}

export interface FileChange extends ChangedEntry {
  /** A binary file has no lines. */
  readonly binary: boolean;
  readonly linesAdded: number;
  readonly linesRemoved: number;
}

/** The changed files in path order, with renames and line counts. */
export function listChanges(repository: Repository, { base, head }: Range): FileChange[] {
  const fields = splitFields(runGit(repository, [...DIFF_TREE, '--numstat', base, head, '--'])).values();
  const entries: ChangedEntry[] = [];
  const changes: FileChange[] = [];
  const nextField = (): string => fields.next().value ?? '';
  for (const field of fields) {
    if (field.startsWith(':')) {
      entries.push(parseRawEntry(field, nextField));
      continue;
    }
    const entry = entries[changes.length];
    if (!entry) break;
    // The counts of a rename are followed by its two paths, as fields of their own.
    if (entry.status === 'renamed') {
      nextField();
      nextField();
    }
    const [added, removed] = field.split('\t');
    changes.push({
      ...entry,
      binary: added === '-',
      linesAdded: Number(added) || 0,
      linesRemoved: Number(removed) || 0,
    });
  }
  return changes;
}

/** One record of `--raw -z`: the field with modes, ids and status, then one path, or two for a rename. */
export function parseRawEntry(field: string, nextField: () => string): ChangedEntry {
  const [, oldMode = '', newMode = '', oldId = '', newId = '', letter = ''] = RAW_FIELD.exec(field) ?? [];
  const status = STATUSES[letter] ?? 'modified';
  const oldPath = nextField();
  const path = status === 'renamed' ? nextField() : oldPath;
  return {
    path,
    status,
    before: status === 'added' ? undefined : { path: oldPath, id: oldId, mode: oldMode, kind: kindOfMode(oldMode) },
    after: status === 'deleted' ? undefined : { path, id: newId, mode: newMode, kind: kindOfMode(newMode) },
  };
}

/** The old version and then the new one, as far as the file has them. */
export function versionsOf({ before, after }: ChangedEntry): FileVersion[] {
  return [before, after].filter((version) => version !== undefined);
}
