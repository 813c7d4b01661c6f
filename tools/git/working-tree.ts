// The working tree is written as a git tree, through a copy of the index and into an object folder of our own. From
// there on it is read like any commit, and nothing in the user's `.git` has changed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unlessMissing } from '../lib/errors/errors.ts';
import { PRIVATE_FOLDER } from '../lib/files/atomic-write.ts';
import { scratchPath } from '../lib/files/scratch.ts';
import { withoutOwnFilters } from './filters.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, gitLine, QUICK_STORAGE, runGit } from './run-git.ts';
import { readStatus, type SkippedFile } from './status.ts';

export type { SkippedFile };

export interface WorkingTree {
  /** The handle through which `tree` can be read. */
  readonly repository: Repository;
  /** Staged, unstaged and untracked work; nothing that is ignored. */
  readonly tree: string;
  readonly skipped: readonly SkippedFile[];
}

let treesLent = 0;

/** Lends the working tree as a tree, which can be read until `use` returns. */
export function withWorkingTree<T>(repository: Repository, use: (workingTree: WorkingTree) => T): T {
  const scratch = scratchPath(repository.surroundings.env.TMPDIR || tmpdir(), `handoff-kit-tree-${++treesLent}`);
  fs.mkdirSync(scratch, { mode: PRIVATE_FOLDER });
  try {
    const extraObjects = path.join(scratch, 'objects');
    fs.mkdirSync(path.join(extraObjects, 'info'), { recursive: true });
    if (repository.extraObjects) {
      fs.writeFileSync(path.join(extraObjects, 'info/alternates'), `${repository.extraObjects}\n`);
    }
    return use(writeWorkingTree({ ...repository, extraObjects }, path.join(scratch, 'index')));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

function writeWorkingTree(repository: Repository, index: string): WorkingTree {
  copyIndex(path.join(repository.gitDir, 'index'), index);
  const settings = { ...withoutOwnFilters(repository), ...QUICK_STORAGE };
  const options: GitOptions = { settings, env: { GIT_INDEX_FILE: index } };
  const { removed, written, skipped } = readStatus(repository, options);
  const updateIndex = (flags: string[], names: string[]): void => {
    if (names.length === 0) return;
    const input = Buffer.from(`${names.join('\0')}\0`, 'latin1');
    runGit(repository, ['update-index', ...flags, '-z', '--stdin'], { ...options, input });
  };
  updateIndex(['--force-remove'], removed);
  updateIndex(['--add', '--remove', '--replace'], written);
  return { repository, tree: gitLine(repository, ['write-tree', '--missing-ok'], options), skipped };
}

/** The copy keeps the time: by it, git knows which files were edited too soon after staging for their times to tell. */
function copyIndex(from: string, to: string): void {
  const stats = unlessMissing(() => fs.statSync(from));
  if (!stats) return;
  fs.copyFileSync(from, to);
  const seconds = Math.floor(stats.mtimeMs / 1000);
  fs.utimesSync(to, seconds, seconds);
}
