import fs from 'node:fs';
import path from 'node:path';
import { bestEffort } from '../../lib/errors/best-effort.ts';
import type { Repository } from '../repository.ts';
import { gitLine } from '../run-git.ts';

/** Whether a plain file has the content of this blob. It is for a file that no working tree shows, as this clone ignores it. */
export function isOnDisk(repository: Repository, name: string, id: string): boolean {
  if (/\0|(?:^|[\\/])\.\.(?:[\\/]|$)/.test(name)) return false;
  const file = path.join(repository.top, name);
  if (!bestEffort(() => fs.lstatSync(file).isFile())) return false;
  return gitLine(repository, ['hash-object', '--no-filters', '--', file]) === id;
}
