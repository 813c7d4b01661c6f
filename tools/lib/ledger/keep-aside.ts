import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, PRIVATE_FILE, renameIntoPlace, syncFolder } from '../files/atomic-write.ts';
import { scratchPath } from '../files/scratch.ts';

/** The name of every folder that holds what a repair has replaced. */
export const DAMAGED_FOLDER = 'damaged';

/**
 * Copies damaged files, before a repair replaces them, into a new folder in `parent` that is named after the time.
 * That folder appears whole or not at all. Files that are not there are passed over. The caller holds the lock.
 */
export function keepAside(files: readonly string[], parent: string): string {
  const staging = scratchPath(parent, 'aside');
  makePrivateFolder(staging);
  try {
    for (const file of files.filter(isFile)) copyDurably(file, placeFor(file, staging));
    const folder = path.join(parent, new Date().toISOString().replaceAll(':', '-'));
    renameIntoPlace(staging, folder);
    syncFolder(parent);
    return folder;
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
}

/** Of two files with one name, the second is named after its folder too. */
function placeFor(file: string, folder: string): string {
  const name = path.basename(file);
  const isTaken = fs.existsSync(path.join(folder, name));
  return path.join(folder, isTaken ? `${path.basename(path.dirname(file))}-${name}` : name);
}

function isFile(file: string): boolean {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}

function copyDurably(from: string, to: string): void {
  fs.copyFileSync(from, to);
  fs.chmodSync(to, PRIVATE_FILE);
  const descriptor = fs.openSync(to, 'r+');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
