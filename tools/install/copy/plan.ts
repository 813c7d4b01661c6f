import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { packagePath, packageVersion } from '../../lib/places/package-files.ts';
import type { Scope } from '../scope.ts';
import { contentsFor, SKILL_FILE } from './contents.ts';
import { compareFiles, type FileChanges, hashesOf, NO_FILE_CHANGES, removeCopy, writeCopy } from './files.ts';
import type { Copy } from './find.ts';
import { type InstallRecord, recordText } from './record.ts';

export interface CopyChange {
  readonly folder: string;
  readonly status: 'installed' | 'updated' | 'unchanged' | 'removed';
  /** Those that it serves, or served. */
  readonly harnesses: readonly string[];
  readonly written: readonly string[];
  readonly removed: readonly string[];
  /** Edited by the user, and left as they are. */
  readonly kept: readonly string[];
  apply(): void;
}

export interface WantedCopy {
  readonly folder: string;
  readonly present: Copy | undefined;
  readonly harnesses: InstallRecord['harnesses'];
  /** Otherwise a copy that is there keeps its files, and only its record changes. */
  readonly refresh: boolean;
}

export function planCopy(
  scope: Scope,
  { folder, present, harnesses, refresh }: WantedCopy,
  force: boolean,
): CopyChange {
  const before = present?.record;
  if (before && !refresh) return writing(folder, before, { ...before, harnesses }, NO_FILE_CHANGES);
  const contents = contentsFor(folder, scope);
  if (folder === fs.realpathSync(packagePath())) {
    throw new KitError(
      'wrong_state',
      `The skill's folder is ${folder}, the package itself. Remove the link to it first.`,
    );
  }
  const changes = compareFiles(folder, before, contents, force);
  if (!before && changes.keep.includes(SKILL_FILE)) {
    const file = path.join(folder, SKILL_FILE);
    throw new KitError(
      'wrong_state',
      `${file} is there, and no install record says that it is ours. --force replaces it.`,
    );
  }
  const after = {
    packageVersion: packageVersion(),
    scope: before?.scope ?? scope.kind,
    harnesses,
    files: hashesOf(contents),
  };
  return writing(folder, before, after, changes);
}

/** Without a record that can be read, the files that this version would write are taken for ours. */
export function planRemoval(scope: Scope, { folder, record }: Copy, force: boolean): CopyChange {
  const changes = compareFiles(folder, record ?? { files: hashesOf(contentsFor(folder, scope)) }, new Map(), force);
  const apply = (): void => removeCopy(folder, record, changes);
  return {
    folder,
    status: 'removed',
    harnesses: Object.keys(record?.harnesses ?? {}),
    ...changedNames(changes),
    apply,
  };
}

function writing(
  folder: string,
  before: InstallRecord | undefined,
  after: InstallRecord,
  changes: FileChanges,
): CopyChange {
  const change = { folder, harnesses: Object.keys(after.harnesses), ...changedNames(changes) };
  const touchesFiles = changes.write.size + changes.remove.length > 0;
  if (before && !touchesFiles && recordText(before) === recordText(after)) {
    return { ...change, status: 'unchanged', apply: () => {} };
  }
  return { ...change, status: before ? 'updated' : 'installed', apply: () => writeCopy(folder, after, changes) };
}

function changedNames({ write, remove, keep }: FileChanges): Pick<CopyChange, 'written' | 'removed' | 'kept'> {
  return { written: [...write.keys()], removed: remove, kept: keep };
}
