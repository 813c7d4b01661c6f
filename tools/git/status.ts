import fs from 'node:fs';
import { isSecretFile } from '../lib/redaction/secret-files.ts';
import { requireOwnFiles } from './own-files.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, runGit, splitFields } from './run-git.ts';

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
const WHOLE_TREE = ['--untracked-files=all', '--ignore-submodules=dirty'];
const DISK_MODE_FIELD = 5;
const NAME_FIELD = 8;
/** For a changed, an unmerged and an untracked path: in which field its name starts, and which holds its mode on disk. */
const ROW_FORMS: Readonly<Record<string, { name: number; mode?: number }>> = {
  1: { name: NAME_FIELD, mode: DISK_MODE_FIELD },
  u: { name: 10, mode: 6 },
  '?': { name: 1 },
};
const ABSENT_MODE = '000000';
/** A changed path's row opens with two letters, for the index and for the disk. A dot is "unchanged". */
const IS_STAGED = /^1 [^.]/;
const IS_AS_STAGED = /^1 .\./;
const IS_MODIFIED = /^1 .M/;
const INDEX_MODE_FIELD = 4;
const HEAD_ID_FIELD = 6;
const INDEX_ID_FIELD = 7;

export interface SkippedFile {
  readonly path: string;
  /**
   * `secret` is an untracked `.env`-like file. A `filtered` one has been touched, and only a filter that we do not run
   * could tell whether it has changed. That, and an `unreadable` file that is tracked, keeps its staged content.
   */
  readonly reason: 'secret' | 'unreadable' | 'nested-repository' | 'filtered';
}

/** How the files differ from the index. */
export interface Status {
  /** Names are in Latin-1 here, so that any bytes go back to git as they came. */
  readonly removed: string[];
  readonly written: string[];
  /** Those of `written` that the index has as the same kind of file, each with its mode on disk. */
  readonly modified: Map<string, string>;
  /** The files staged with content that `HEAD` lacks. A file that was only moved is not among them. */
  readonly stagedContent: Set<string>;
  readonly skipped: SkippedFile[];
  /** What the index holds, as opaque rows: the commit of `HEAD`, and each entry that differs from it. */
  readonly staged: string[];
}

export function readStatus(repository: Repository, options: GitOptions): Status {
  requireOwnFiles(repository);
  const rows = splitFields(runGit(repository, [...STATUS, ...WHOLE_TREE], options), 'latin1');
  const status: Status = {
    removed: [],
    written: [],
    modified: new Map(),
    stagedContent: stagedContentIn(rows),
    skipped: [],
    staged: [],
  };
  for (const row of rows) {
    const fields = row.split(' ');
    const form = ROW_FORMS[row.charAt(0)];
    if (row.startsWith('# branch.oid ')) status.staged.push(row);
    if (!form) continue;
    const name = fields.slice(form.name).join(' ');
    if (row.startsWith('u')) status.staged.push(row);
    else if (IS_STAGED.test(row)) status.staged.push(`${fields[INDEX_MODE_FIELD]} ${fields[INDEX_ID_FIELD]} ${name}`);
    if (IS_MODIFIED.test(row)) status.modified.set(name, fields[DISK_MODE_FIELD] ?? '');
    if (IS_AS_STAGED.test(row)) continue;
    if (form.mode !== undefined && fields[form.mode] === ABSENT_MODE) {
      status.removed.push(name);
      continue;
    }
    const reason = reasonToSkip(repository, name, row.startsWith('?'));
    if (reason) status.skipped.push({ path: pathOf(name), reason });
    else status.written.push(name);
  }
  return status;
}

/** One of the status's names as a person reads it. */
export function pathOf(name: string): string {
  return Buffer.from(name, 'latin1').toString();
}

/** The file behind one of the status's names. */
export function fileOnDisk({ top }: Repository, name: string): Buffer {
  return Buffer.concat([Buffer.from(`${top}/`), Buffer.from(name, 'latin1')]);
}

function stagedContentIn(rows: readonly string[]): Set<string> {
  const staged = rows.filter((row) => IS_STAGED.test(row)).map((row) => row.split(' '));
  const committed = new Set(staged.map((fields) => fields[HEAD_ID_FIELD]));
  const fresh = staged.filter((fields) => !committed.has(fields[INDEX_ID_FIELD]));
  return new Set(fresh.map((fields) => fields.slice(NAME_FIELD).join(' ')));
}

function reasonToSkip(repository: Repository, name: string, untracked: boolean): SkippedFile['reason'] | undefined {
  if (untracked && name.endsWith('/')) return 'nested-repository';
  if (untracked && isSecretFile(name)) return 'secret';
  const file = fileOnDisk(repository, name);
  try {
    const stats = fs.lstatSync(file, { throwIfNoEntry: false });
    if (stats?.isFile()) fs.accessSync(file, fs.constants.R_OK);
    return stats?.isFIFO() || stats?.isSocket() ? 'unreadable' : undefined;
  } catch {
    return 'unreadable';
  }
}
