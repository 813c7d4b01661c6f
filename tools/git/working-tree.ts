// The working tree is written as a git tree, through a copy of the index and into an object folder of our own. From
// there on it is read like any commit, and nothing in the user's `.git` has changed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unlessMissing } from '../lib/errors/errors.ts';
import { PRIVATE_FOLDER } from '../lib/files/atomic-write.ts';
import { scratchPath } from '../lib/files/scratch.ts';
import { trustedFilters } from './filters/programs.ts';
import { type FilteredFile, settleFilteredFiles } from './filters/settle.ts';
import { writeStandIns } from './filters/stand-ins.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, gitLine, joinFields, QUICK_STORAGE, runGit } from './run-git.ts';
import { readStatus, type SkippedFile } from './status.ts';

export type { SkippedFile };

export interface WorkingTree {
  /** The handle through which `tree` can be read. */
  readonly repository: Repository;
  /** Staged, unstaged and untracked work; nothing that is ignored. */
  readonly tree: string;
  readonly skipped: readonly SkippedFile[];
  readonly filtered: readonly FilteredFile[];
  /** The blobs that `tree` has in place of the changed files under a filter. */
  readonly standIns: readonly string[];
}

let treesLent = 0;

/**
 * Lends the working tree as a tree, which can be read until `use` returns. A caller that compares trees over time gives
 * the `filtered` of the one before, or an empty list for the first.
 */
export function withWorkingTree<T>(
  repository: Repository,
  use: (workingTree: WorkingTree) => T,
  earlier?: readonly FilteredFile[],
): T {
  const scratch = scratchPath(repository.surroundings.env.TMPDIR || tmpdir(), `handoff-kit-tree-${++treesLent}`);
  fs.mkdirSync(scratch, { mode: PRIVATE_FOLDER });
  try {
    const extraObjects = path.join(scratch, 'objects');
    fs.mkdirSync(path.join(extraObjects, 'info'), { recursive: true });
    if (repository.extraObjects) {
      fs.writeFileSync(path.join(extraObjects, 'info/alternates'), `${repository.extraObjects}\n`);
    }
    return use(writeWorkingTree({ ...repository, extraObjects }, scratch, earlier));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function writeWorkingTree(repository: Repository, scratch: string, earlier?: readonly FilteredFile[]): WorkingTree {
  const index = path.join(scratch, 'index');
  copyIndex(path.join(repository.gitDir, 'index'), index);
  const { settings, switchedOff } = trustedFilters(repository);
  const options: GitOptions = { settings: { ...settings, ...QUICK_STORAGE }, env: { GIT_INDEX_FILE: index } };
  const updateIndex = (flags: string[], fields: string[]): void => {
    if (fields.length === 0) return;
    runGit(repository, ['update-index', '-z', ...flags], { ...options, input: joinFields(fields, 'latin1') });
  };

  const status = readStatus(repository, options);
  const settled = settleFilteredFiles(repository, status, switchedOff, earlier);
  const filtered = settled.map(({ file }) => file);
  const withheld = filtered.filter(({ id }) => id === undefined).map(({ sha256 }) => sha256);
  const standIns = writeStandIns(repository, withheld, scratch);
  const settledNames = new Set(settled.map(({ name }) => name));
  const plainNames = status.written.filter((name) => !settledNames.has(name));
  const entries = settled.map(({ name, mode, file }) => `${mode} ${file.id ?? standIns.get(file.sha256)}\t${name}`);
  updateIndex(['--force-remove', '--stdin'], status.removed);
  updateIndex(['--add', '--remove', '--replace', '--stdin'], plainNames);
  updateIndex(['--index-info'], entries);

  const unsure = filtered.filter((file) => file.unsure).map(({ path }): SkippedFile => ({ path, reason: 'filtered' }));
  return {
    repository,
    tree: gitLine(repository, ['write-tree', '--missing-ok'], options),
    skipped: [...status.skipped, ...unsure],
    filtered,
    standIns: [...standIns.values()],
  };
}

/**
 * The copy keeps the index's time. Git needs it to spot files that were edited in the same second as they were staged.
 */
function copyIndex(from: string, to: string): void {
  const stats = unlessMissing(() => fs.statSync(from));
  if (!stats) return;
  fs.copyFileSync(from, to);
  const seconds = Math.floor(stats.mtimeMs / 1000);
  fs.utimesSync(to, seconds, seconds);
}
