import fs from 'node:fs';
import path from 'node:path';
import { asKitError } from '../../lib/errors/errors.ts';
import { chunksOf, withFile } from '../../lib/files/byte-source.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';

/** Each file's mode and content, by its path. */
export type Fingerprint = ReadonlyMap<string, string>;

/** Every file of a copy, ignored ones too. Its `.git` is left out, because even `git status` writes there. */
export function fingerprintOf(copy: string): Fingerprint {
  const files = new Map<string, string>();
  const pending = [''];
  for (let relative = pending.pop(); relative !== undefined; relative = pending.pop()) {
    const file = path.join(copy, relative);
    try {
      const stats = fs.lstatSync(file);
      if (!stats.isDirectory()) files.set(relative, `${stats.mode} ${stats.isFile() ? hashOf(file) : ''}`);
      else
        for (const name of fs.readdirSync(file)) {
          if (relative !== '' || name !== '.git') pending.push(path.join(relative, name));
        }
    } catch (error) {
      if (!asKitError(error)) throw error;
      files.set(relative, 'unreadable');
    }
  }
  return files;
}

export function changedBetween(before: Fingerprint, after: Fingerprint): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file) !== after.get(file))
    .sort();
}

function hashOf(file: string): string {
  const hash = startSha256();
  withFile(file, (source) => {
    for (const chunk of chunksOf(source)) hash.update(chunk);
  });
  return hash.digest('hex');
}
