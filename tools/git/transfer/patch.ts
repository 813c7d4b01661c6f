// A patch that `git apply` takes, of some of the files of a range.
import { captureBytes } from '../capture-output.ts';
import { type ChangedEntry, DIFF_TREE, parseRawEntry, type Range } from '../changes.ts';
import type { Repository } from '../repository.ts';
import { joinFields, runGit, splitFields } from '../run-git.ts';
import { editTree } from './scratch-index.ts';

const WHOLE_PATCH = ['--patch', '--binary', '--full-index', '--no-renames', '--src-prefix=a/', '--dst-prefix=b/'];

/** Paths are in Latin-1, as in a status, so that any bytes go back to git as they came. */
export function listEntries(repository: Repository, { base, head }: Range): ChangedEntry[] {
  const fields = splitFields(runGit(repository, [...DIFF_TREE, base, head, '--']), 'latin1').values();
  return Array.from(fields, (field) => parseRawEntry(field, () => fields.next().value ?? ''));
}

/** It is made from a tree that has only these changes, so nothing of another file can be in it. */
export function patchOf(repository: Repository, base: string, entries: readonly ChangedEntry[]): Buffer {
  const removals = entries.flatMap(({ before }) => (before ? `0 ${before.id}\t${before.path}` : []));
  const additions = entries.flatMap(({ after }) => (after ? `${after.mode} ${after.id}\t${after.path}` : []));
  const input = joinFields([...removals, ...additions], 'latin1');
  const tree = editTree(repository, base, (options) =>
    runGit(repository, ['update-index', '-z', '--index-info'], { ...options, input }),
  );
  return captureBytes(repository, [
    'diff-tree',
    '-r',
    '--no-ext-diff',
    '--no-textconv',
    ...WHOLE_PATCH,
    base,
    tree,
    '--',
  ]);
}
