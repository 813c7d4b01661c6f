import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../errors/best-effort.ts';
import { hasErrorCode } from '../errors/errors.ts';
import { sleepSync } from '../process/sleep.ts';
import { scratchPath } from './scratch.ts';

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;
const RENAME_TRIES = 8;

/** Whole, or in pieces where it may be large. */
type Content = string | Uint8Array | Iterable<Uint8Array>;

/** Replaces the file in one step: after a crash it holds the old content or the new, whole. */
export function writeFileAtomic(file: string, content: Content, mode: number = PRIVATE_FILE): void {
  const temporary = scratchPath(path.dirname(file), path.basename(file));
  try {
    writeFileDurably(temporary, content, mode);
    renameIntoPlace(temporary, file);
  } catch (error) {
    bestEffort(() => fs.unlinkSync(temporary));
    throw withPath(error, file);
  }
  syncFolder(path.dirname(file));
}

export function writeFileDurably(file: string, content: Content, mode: number = PRIVATE_FILE): void {
  const descriptor = fs.openSync(file, 'w', mode);
  try {
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    for (const piece of pieces) fs.writeFileSync(descriptor, piece);
    fs.fsyncSync(descriptor);
  } catch (error) {
    throw withPath(error, file);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** On Windows a virus scanner or any open reader makes a rename fail for a moment. */
export function renameIntoPlace(from: string, to: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (attempt === RENAME_TRIES || !hasErrorCode(error, 'EPERM', 'EACCES', 'EBUSY')) throw error;
      sleepSync(2 ** attempt);
    }
  }
}

/** Makes a rename survive a power cut, where the system can sync a folder. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } catch (error) {
    if (!hasErrorCode(error, 'EINVAL', 'ENOTSUP')) throw error;
  } finally {
    fs.closeSync(descriptor);
  }
}

/** True if it had to be created. */
export function makePrivateFolder(folder: string): boolean {
  try {
    return fs.mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER }) !== undefined;
  } catch (error) {
    const parent = path.dirname(folder);
    if (!hasErrorCode(error, 'ENOENT') || parent === folder) throw error;
    // Node's recursive mkdir says ENOENT for a full or read-only disk. A plain one gives the true cause.
    makePrivateFolder(parent);
    return makeOneFolder(folder);
  }
}

function makeOneFolder(folder: string): boolean {
  try {
    fs.mkdirSync(folder, { mode: PRIVATE_FOLDER });
    return true;
  } catch (error) {
    if (hasErrorCode(error, 'EEXIST')) return false;
    throw error;
  }
}

/** A failed write on a descriptor or a temporary file does not name the file that was meant. */
export function withPath(error: unknown, file: string): unknown {
  return error instanceof Error ? Object.assign(error, { path: file }) : error;
}
