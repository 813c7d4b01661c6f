// The working tree is written as a git tree, through a copy of the index and into an object folder of our own. From
// there on it is read like any commit, and nothing in the user's `.git` has changed.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { unlessMissing } from '../lib/errors.ts';
import { isSecretFile } from '../lib/redaction/redact.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, type GitSettings, gitLine, runGit, splitFields } from './run-git.ts';

export interface SkippedFile {
  readonly path: string;
  /** `secret` is an untracked `.env`-like file. An `unreadable` file that is tracked keeps its staged content. */
  readonly reason: 'secret' | 'unreadable' | 'nested-repository';
}

export interface WorkingTree {
  /** The handle through which `tree` can be read. */
  readonly repository: Repository;
  /** Staged, unstaged and untracked work; nothing that is ignored. */
  readonly tree: string;
  readonly skipped: readonly SkippedFile[];
}

/** Lends the working tree as a tree, which can be read until `use` returns. */
export function withWorkingTree<T>(repository: Repository, use: (workingTree: WorkingTree) => T): T {
  const scratch = fs.mkdtempSync(path.join(repository.surroundings.env.TMPDIR || tmpdir(), 'handoff-kit-'));
  try {
    const extraObjects = path.join(scratch, 'objects');
    fs.mkdirSync(path.join(extraObjects, 'info'), { recursive: true });
    if (repository.extraObjects)
      fs.writeFileSync(path.join(extraObjects, 'info/alternates'), `${repository.extraObjects}\n`);
    return use(writeWorkingTree({ ...repository, extraObjects }, path.join(scratch, 'index')));
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** Blanks the filter programs that the repository's own config names. The user's, such as Git LFS, are left on. */
function withoutOwnFilters(repository: Repository): GitSettings {
  const query = ['config', '--show-scope', '--name-only', '-z', '--get-regexp', '^filter\\.'];
  const fields = splitFields(runGit(repository, query, { mayFindNothing: true }));
  const keys = fields.filter((_, index) => index % 2 === 1 && /^(?:local|worktree)$/.test(fields[index - 1] ?? ''));
  const drivers = keys.map((key) => key.slice(0, key.lastIndexOf('.')));
  const blanked = drivers.flatMap((driver) =>
    ['clean', 'smudge', 'process', 'required'].map((key) => [`${driver}.${key}`, '']),
  );
  return Object.fromEntries(blanked);
}

function writeWorkingTree(repository: Repository, index: string): WorkingTree {
  copyIndex(path.join(repository.gitDir, 'index'), index);
  const settings = { ...withoutOwnFilters(repository), 'core.looseCompression': '1' };
  const options: GitOptions = { settings, env: { GIT_INDEX_FILE: index } };
  const { removed, written, skipped } = findUnstagedWork(repository, options);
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

interface UnstagedWork {
  /** Names are in Latin-1 here, so that any bytes go back to git as they came. */
  readonly removed: string[];
  readonly written: string[];
  readonly skipped: SkippedFile[];
}

function findUnstagedWork(repository: Repository, options: GitOptions): UnstagedWork {
  const status = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
  const work: UnstagedWork = { removed: [], written: [], skipped: [] };
  for (const row of splitFields(runGit(repository, status, options), 'latin1')) {
    const [code, name] = [row.slice(0, 2), row.slice(3)];
    if (code.endsWith(' ')) continue;
    // In `UD`, the D is the other side of a conflict, and the file is still there.
    if (code.endsWith('D') && code !== 'UD') {
      work.removed.push(name);
      continue;
    }
    const bytes = Buffer.from(name, 'latin1');
    const reason = reasonToSkip(repository, bytes, code === '??');
    if (reason) work.skipped.push({ path: bytes.toString(), reason });
    else work.written.push(name);
  }
  return work;
}

function reasonToSkip({ top }: Repository, name: Buffer, untracked: boolean): SkippedFile['reason'] | undefined {
  if (untracked && name.toString().endsWith('/')) return 'nested-repository';
  if (untracked && isSecretFile(name.toString())) return 'secret';
  const file = Buffer.concat([Buffer.from(`${top}/`), name]);
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isFile()) fs.accessSync(file, fs.constants.R_OK);
    return stats?.isFIFO() || stats?.isSocket() ? 'unreadable' : undefined;
  } catch {
    return 'unreadable';
  }
}
