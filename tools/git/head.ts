import { resolveCommits } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine } from './run-git.ts';

/** `undefined` before the first commit. */
export function headCommit(repository: Repository): string | undefined {
  return resolveCommits(repository, ['HEAD'])[0];
}

/** `undefined` on a detached `HEAD`. */
export function currentBranch(repository: Repository): string | undefined {
  const ref = gitLine(repository, ['symbolic-ref', '--quiet', 'HEAD'], { mayFindNothing: true });
  return ref.replace(/^refs\/heads\//, '') || undefined;
}

/** The configured name, else the address. */
export function gitUser(repository: Repository): string | undefined {
  return setting(repository, 'user.name') || setting(repository, 'user.email') || undefined;
}

/** As in a commit, `Name <address>`, or as much of that as is configured. */
export function gitIdentity(repository: Repository): string | undefined {
  const [name, address] = [setting(repository, 'user.name'), setting(repository, 'user.email')];
  return name && address ? `${name} <${address}>` : name || address || undefined;
}

export function setting(repository: Repository, key: string): string {
  return gitLine(repository, ['config', '--get', key], { mayFindNothing: true });
}
