import fs from 'node:fs';
import { unlessMissing } from '../lib/errors.ts';
import { sha256 } from '../lib/sha256.ts';
import { withoutOwnFilters } from './filters.ts';
import type { Repository } from './repository.ts';
import { fileOnDisk, readStatus } from './status.ts';

const MAX_FILE_BYTES = 8 << 20;

/**
 * Equal signatures mean that `withWorkingTree` would give equal trees; unequal ones say nothing. It takes one process and
 * writes nothing. `undefined` where a changed path is large, or is not a plain file.
 */
export function workingSignature(repository: Repository): string | undefined {
  const { report, written } = readStatus(repository, { settings: withoutOwnFilters(repository) });
  const parts = [sha256(report)];
  for (const name of written) {
    const file = fileOnDisk(repository, name);
    const stats = unlessMissing(() => fs.lstatSync(file));
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return undefined;
    const content = unlessMissing(() => fs.readFileSync(file));
    parts.push(`${stats.mode} ${content && sha256(content)}`);
  }
  return sha256(parts.join('\n'));
}
