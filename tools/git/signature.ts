// Tells with one process, and without writing a tree, whether the working tree is as it was.
import fs from 'node:fs';
import { unlessMissing } from '../lib/errors/errors.ts';
import { sha256 } from '../lib/seal/sha256.ts';
import { trustedFilters } from './filters/programs.ts';
import type { Repository } from './repository.ts';
import { fileOnDisk, readStatus } from './status.ts';

const MAX_FILE_BYTES = 8 << 20;

export interface Signature {
  /** A hash of everything that decides the tree. */
  readonly whole: string;
  /** A hash of `HEAD` and of what is staged. */
  readonly index: string;
  /** A hash of the names and bytes that differ from the index. Absent where git may convert their line endings. */
  readonly edits?: string;
}

/** `undefined` where a changed path is large or is not a plain file, and where git cannot tell a touch from an edit. */
export function workingSignature(repository: Repository): Signature | undefined {
  const { settings, switchedOff } = trustedFilters(repository);
  if (switchedOff.size > 0) return undefined;
  const { staged, removed, written } = readStatus(repository, { settings });
  const modes: string[] = [];
  const edits = removed.map((name) => `${name}\0removed`);
  let mayBeConverted = repository.surroundings.platform === 'win32';
  for (const name of written.sort()) {
    const file = fileOnDisk(repository, name);
    const stats = unlessMissing(() => fs.lstatSync(file));
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const content = unlessMissing(() => fs.readFileSync(file));
    if (!content) return undefined;
    mayBeConverted ||= content.includes('\r');
    modes.push(String(stats.mode));
    edits.push(`${name}\0${sha256(content)}`);
  }
  const hashes = { index: hashOf(staged), edits: hashOf(edits) };
  return {
    whole: hashOf([hashes.index, hashes.edits, ...modes]),
    index: hashes.index,
    edits: mayBeConverted ? undefined : hashes.edits,
  };
}

/** Whether `withWorkingTree` would give another tree now. `undefined` where only writing it can tell, as after a commit. */
export function hasChanged(then: Signature | undefined, now: Signature | undefined): boolean | undefined {
  if (!then || !now) return undefined;
  if (then.whole === now.whole) return false;
  const areComparable = then.index === now.index && then.edits !== undefined && now.edits !== undefined;
  return areComparable && then.edits !== now.edits ? true : undefined;
}

function hashOf(parts: readonly string[]): string {
  return sha256(parts.join('\0'));
}
