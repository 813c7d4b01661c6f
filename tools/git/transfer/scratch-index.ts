import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import type { Repository } from '../repository.ts';
import { type GitOptions, gitLine, runGit } from '../run-git.ts';

/** The tree that `edit` makes of `base`, through an index of our own. Git refuses a path such as `../x` or `.git/x` there. */
export function editTree(repository: Repository, base: string, edit: (options: GitOptions) => void): string {
  if (!repository.extraObjects) throw new KitError('io', "A trial tree is never written among the user's own objects.");
  const index = path.join(repository.extraObjects, 'info', 'index');
  const options = { env: { GIT_INDEX_FILE: index }, settings: { 'core.sparseCheckout': 'false' } };
  try {
    runGit(repository, ['read-tree', base], options);
    edit(options);
    return gitLine(repository, ['write-tree', '--missing-ok'], options);
  } finally {
    fs.rmSync(index, { force: true });
  }
}
