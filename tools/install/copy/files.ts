// Changing a copy. The record is written first and removed last, so after a kill it still tells our files from edits.

import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import { hasErrorCode, unlessMissing } from '../../lib/errors/errors.ts';
import { writeFileAtomic } from '../../lib/files/atomic-write.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { isScratchName } from '../../lib/files/scratch.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { CACHE_FOLDER, type Contents, isLauncher, SKILL_FILE } from './contents.ts';
import { type Hashes, type InstallRecord, RECORD_NAME, recordText } from './record.ts';

const READABLE = 0o644;
const RUNNABLE = 0o755;

export interface FileChanges {
  readonly write: Contents;
  readonly remove: readonly string[];
  /** Edited by the user, and so neither replaced nor removed. */
  readonly keep: readonly string[];
  /** What the files to write and to remove hold now. */
  readonly replacing: Hashes;
}

export const NO_FILE_CHANGES: FileChanges = { write: new Map(), remove: [], keep: [], replacing: {} };

/** What it takes to make the folder hold `wanted`. A file that is neither recorded nor wanted is never touched. */
export function compareFiles(
  folder: string,
  record: Pick<InstallRecord, 'files' | 'replacing'> | undefined,
  wanted: Contents,
  force: boolean,
): FileChanges {
  const write = new Map<string, Buffer>();
  const [remove, keep]: [string[], string[]] = [[], []];
  const replacing: Record<string, string> = {};
  for (const name of new Set([...wanted.keys(), ...Object.keys({ ...record?.files, ...record?.replacing })])) {
    const content = wanted.get(name);
    if (isFolder(path.join(folder, name))) {
      keep.push(name);
      continue;
    }
    const present = hashOfFile(path.join(folder, name));
    if (present === (content && sha256(content))) {
      if (content && lacksItsMode(folder, name)) write.set(name, content);
    } else if (present && !force && present !== record?.files[name] && present !== record?.replacing?.[name]) {
      keep.push(name);
    } else {
      if (content) write.set(name, content);
      else remove.push(name);
      if (present) replacing[name] = present;
    }
  }
  return { write, remove, keep, replacing };
}

export function writeCopy(folder: string, record: InstallRecord, { write, remove, replacing }: FileChanges): void {
  const put = (name: string, content: string | Buffer): void => {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic(file, content, isLauncher(name) ? RUNNABLE : READABLE);
  };
  if (write.size + remove.length > 0) put(RECORD_NAME, recordText({ ...record, replacing }));
  for (const [name, content] of write) put(name, content);
  for (const name of remove) fs.rmSync(path.join(folder, name), { force: true });
  if (remove.length > 0) dropCompileCache(folder);
  tidy(folder, [...Object.keys(record.files), ...remove]);
  put(RECORD_NAME, recordText(record));
}

export function removeCopy(folder: string, record: InstallRecord | undefined, { remove }: FileChanges): void {
  const skillFirst = [...remove].sort((one, other) => Number(other === SKILL_FILE) - Number(one === SKILL_FILE));
  for (const name of skillFirst) fs.rmSync(path.join(folder, name), { force: true });
  dropCompileCache(folder);
  tidy(folder, [...Object.keys(record?.files ?? {}), ...remove]);
  fs.rmSync(path.join(folder, RECORD_NAME), { force: true });
  removeIfEmpty(folder);
}

export function isFolder(file: string): boolean {
  return unlessMissing(() => fs.statSync(file))?.isDirectory() ?? false;
}

function hashOfFile(file: string): string | undefined {
  const content = unlessMissing(() => fs.readFileSync(file));
  return content && sha256(content);
}

export function hashesOf(contents: Contents): Hashes {
  return Object.fromEntries([...contents].map(([name, content]) => [name, sha256(content)]));
}

function lacksItsMode(folder: string, name: string): boolean {
  const hasModes = process.platform !== 'win32';
  return hasModes && isLauncher(name) && (fs.statSync(path.join(folder, name)).mode & fs.constants.S_IXUSR) === 0;
}

/** Node never removes what it compiled from a file that is gone. Another user's cache is left, since it cannot be read. */
function dropCompileCache(folder: string): void {
  bestEffort(() => fs.rmSync(path.join(folder, CACHE_FOLDER), { recursive: true, force: true }));
}

/** Clears the folders of these files of what a kill left behind, and takes away those that are then empty. */
function tidy(folder: string, names: readonly string[]): void {
  const deepestFirst = [...new Set(names.flatMap(parentsOf))].sort((one, other) => other.length - one.length);
  for (const parent of [...deepestFirst, '.'].map((name) => path.join(folder, name))) {
    const leftovers = namesIn(parent).filter(isScratchName);
    for (const name of leftovers) fs.rmSync(path.join(parent, name), { force: true });
    removeIfEmpty(parent);
  }
}

function parentsOf(name: string): string[] {
  const parent = path.posix.dirname(name);
  return parent === '.' ? [] : [parent, ...parentsOf(parent)];
}

function removeIfEmpty(folder: string): void {
  try {
    unlessMissing(() => fs.rmdirSync(folder));
  } catch (error) {
    if (!hasErrorCode(error, 'ENOTEMPTY', 'EEXIST')) throw error;
  }
}
