import fs from 'node:fs';
import path from 'node:path';
import type { Range } from './changes.ts';
import { resolveCommits, SHA256_ID_LENGTH } from './objects.ts';
import type { Repository } from './repository.ts';
import { runGit } from './run-git.ts';

export interface CheckoutOptions {
  /** Without this a symlink becomes a file that holds its target, so that nothing in the copy leads out of it. */
  readonly symlinks: boolean;
}

/**
 * Makes an empty folder a repository of its own that borrows the objects: `HEAD` is the range's base and the files are
 * its head, so `git diff HEAD` there shows the change. The original gains no worktree, ref or object.
 */
export function checkOutCopy(
  repository: Repository,
  { base, head }: Range,
  folder: string,
  options: CheckoutOptions,
): void {
  const gitDir = path.join(folder, '.git');
  const copy: Repository = { top: folder, gitDir, commonDir: gitDir, surroundings: repository.surroundings };
  const hash = head.length === SHA256_ID_LENGTH ? 'sha256' : 'sha1';
  runGit(copy, ['init', '--quiet', '--template='], { env: { GIT_DEFAULT_HASH: hash } });

  const borrowed = [path.join(repository.commonDir, 'objects'), repository.extraObjects].filter(Boolean);
  fs.writeFileSync(path.join(gitDir, 'objects/info/alternates'), `${borrowed.join('\n')}\n`);
  const shallow = path.join(repository.commonDir, 'shallow');
  if (fs.existsSync(shallow)) fs.copyFileSync(shallow, path.join(gitDir, 'shallow'));
  // A filter of the user's would decrypt files into the copy, or fail on a stand-in.
  fs.mkdirSync(path.join(gitDir, 'info'), { recursive: true });
  fs.writeFileSync(path.join(gitDir, 'info/attributes'), '* -filter\n');
  if (!options.symlinks) runGit(copy, ['config', 'core.symlinks', 'false']);
  if (resolveCommits(copy, [base])[0]) runGit(copy, ['update-ref', '--no-deref', 'HEAD', base]);
  runGit(copy, ['read-tree', '--reset', '-u', '--no-recurse-submodules', head]);
}
