import fs from 'node:fs';
import path from 'node:path';
import type { Repository } from '../repository.ts';
import { gitLine } from '../run-git.ts';

/** Writes a blob for each hash of a file's content, by way of `folder`, and returns the blobs' ids by those hashes. */
export function writeStandIns(repository: Repository, hashes: readonly string[], folder: string): Map<string, string> {
  if (hashes.length === 0) return new Map();
  const files = hashes.map((hash) => {
    const file = path.join(folder, hash);
    fs.writeFileSync(file, standInFor(hash));
    return file;
  });
  const input = `${files.join('\n')}\n`;
  const ids = gitLine(repository, ['hash-object', '-w', '--no-filters', '--stdin-paths'], { input }).split('\n');
  return new Map(hashes.map((hash, index) => [hash, ids[index] ?? '']));
}

/**
 * A stand-in is the blob that takes the place of a changed file. Its NUL keeps git from counting lines. Two stand-ins
 * share so little text that git never takes them for a rename.
 */
function standInFor(sha256: string): string {
  return `Withheld: under a git filter. sha256:${sha256}\n\0`;
}
