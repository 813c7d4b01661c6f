// A mirror is a repository of ours that holds one branch of a remote. Nothing in it is ever checked out.
import fs from 'node:fs';
import path from 'node:path';
import { faultOf } from '../../lib/errors/best-effort.ts';
import { makePrivateFolder, renameIntoPlace } from '../../lib/files/atomic-write.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { scratchPath } from '../../lib/files/scratch.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import type { Repository } from '../repository.ts';
import { runGit } from '../run-git.ts';

/** Makes it on first use. The caller holds a lock on it, so any lock of git's own was left by a kill. */
export function openMirror(surroundings: Surroundings, folder: string): Repository {
  if (!fs.existsSync(folder)) create(surroundings, folder);
  const mirror = repositoryAt(surroundings, folder);
  for (const parent of ['', 'refs', 'refs/fetched'].map((name) => path.join(mirror.gitDir, name))) {
    for (const lock of namesIn(parent).filter((name) => name.endsWith('.lock'))) fs.rmSync(path.join(parent, lock));
  }
  return mirror;
}

/** Whether it was damaged. It holds nothing that a fetch does not bring back. This reads every object. */
export function dropIfDamaged(mirror: Repository): boolean {
  if (!faultOf(() => runGit(mirror, ['fsck', '--no-dangling']))) return false;
  fs.rmSync(mirror.top, { recursive: true, force: true });
  return true;
}

function create(surroundings: Surroundings, folder: string): void {
  const staging = scratchPath(path.dirname(folder), 'mirror');
  makePrivateFolder(staging);
  runGit(repositoryAt(surroundings, staging), ['init', '--quiet', '--template='], {
    env: { GIT_DEFAULT_HASH: 'sha1' },
  });
  renameIntoPlace(staging, folder);
}

function repositoryAt(surroundings: Surroundings, top: string): Repository {
  const gitDir = path.join(top, '.git');
  // Were the mirror damaged, git would go on to a repository around the root.
  const env = { ...surroundings.env, GIT_CEILING_DIRECTORIES: path.dirname(top) };
  return { top, gitDir, commonDir: gitDir, surroundings: { ...surroundings, env } };
}
