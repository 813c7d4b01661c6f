import fs from 'node:fs';
import path from 'node:path';
import { asKitError } from '../lib/errors/errors.ts';
import type { Surroundings } from '../lib/places/user-folders.ts';
import { findRepository } from './repository.ts';
import { joinFields, runGit, splitFields } from './run-git.ts';

/** A hook waits for the answer. */
const TIMEOUT_MS = 1_500;

/** Whether git ignores each of these real paths, and tracks nothing in them. False where it cannot tell. */
export function areAllIgnored(files: readonly string[], surroundings: Surroundings): boolean {
  const repository = findRepository(surroundings);
  if (!repository) return false;
  const names = files.map((file) => {
    const name = `./${path.relative(repository.top, file).replaceAll(path.sep, '/')}`;
    // Without the slash, a pattern such as `bin/` would not match a folder that is yet to be built.
    return fs.existsSync(file) ? name : `${name}/`;
  });
  const options = { input: joinFields(names, 'utf8'), mayFindNothing: true, timeoutMs: TIMEOUT_MS };
  try {
    return splitFields(runGit(repository, ['check-ignore', '-z', '--stdin'], options)).length === names.length;
  } catch (error) {
    // Git refuses a path outside the repository, behind a link or in a submodule.
    if (asKitError(error)) return false;
    throw error;
  }
}
