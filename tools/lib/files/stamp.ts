// A stamp is a short text that changes whenever a file does. It tells whether what was read from the file still holds.
import { statSync } from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../errors/errors.ts';
import { namesIn } from './names-in.ts';

/** Empty for a missing file. A program can set back the time of the last write, but not that of the last change. */
export function stampOfFile(file: string): string {
  const stats = unlessMissing(() => statSync(file));
  return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : '';
}

/** Covers the files directly in the folder. */
export function stampOfFolder(folder: string): string {
  return namesIn(folder)
    .map((name) => `${name} ${stampOfFile(path.join(folder, name))}`)
    .join('\n');
}
