import fs from 'node:fs';
import { isSecretFile } from '../lib/redaction/redact.ts';
import type { Repository } from './repository.ts';
import { type GitOptions, runGit, splitFields } from './run-git.ts';

const STATUS = ['status', '--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
const WHOLE_TREE = ['--untracked-files=all', '--ignore-submodules=dirty'];
/** For a changed, an unmerged and an untracked path: in which field its name starts, and which holds its mode on disk. */
const ROW_FORMS: Readonly<Record<string, { name: number; mode?: number }>> = {
  1: { name: 8, mode: 5 },
  u: { name: 10, mode: 6 },
  '?': { name: 1 },
};
const ABSENT_MODE = '000000';
/** A changed path's row opens with two letters, for the index and for the disk. A dot is "unchanged". */
const IS_STAGED = /^1 [^.]/;
const IS_AS_STAGED = /^1 .\./;
const INDEX_MODE_FIELD = 4;
const INDEX_ID_FIELD = 7;

export interface SkippedFile {
  readonly path: string;
  /** `secret` is an untracked `.env`-like file. An `unreadable` file that is tracked keeps its staged content. */
  readonly reason: 'secret' | 'unreadable' | 'nested-repository';
}

/** How the files differ from the index. */
export interface Status {
  /** Names are in Latin-1 here, so that any bytes go back to git as they came. */
  readonly removed: string[];
  readonly written: string[];
  readonly skipped: SkippedFile[];
  /** What the index holds, as opaque rows: the commit of `HEAD`, and each entry that differs from it. */
  readonly staged: string[];
}

export function readStatus(repository: Repository, options: GitOptions): Status {
  const report = runGit(repository, [...STATUS, ...WHOLE_TREE], options);
  const status: Status = { removed: [], written: [], skipped: [], staged: [] };
  for (const row of splitFields(report, 'latin1')) {
    const fields = row.split(' ');
    const form = ROW_FORMS[row.charAt(0)];
    if (row.startsWith('# branch.oid ')) status.staged.push(row);
    if (!form) continue;
    const name = fields.slice(form.name).join(' ');
    if (row.startsWith('u')) status.staged.push(row);
    else if (IS_STAGED.test(row)) status.staged.push(`${fields[INDEX_MODE_FIELD]} ${fields[INDEX_ID_FIELD]} ${name}`);
    if (IS_AS_STAGED.test(row)) continue;
    if (form.mode !== undefined && fields[form.mode] === ABSENT_MODE) {
      status.removed.push(name);
      continue;
    }
    const reason = reasonToSkip(repository, name, row.startsWith('?'));
    if (reason) status.skipped.push({ path: Buffer.from(name, 'latin1').toString(), reason });
    else status.written.push(name);
  }
  return status;
}

/** The file behind one of the status's names. */
export function fileOnDisk({ top }: Repository, name: string): Buffer {
  return Buffer.concat([Buffer.from(`${top}/`), Buffer.from(name, 'latin1')]);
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
