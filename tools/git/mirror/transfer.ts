// The two commands that reach a remote. Access, transport and signing are as the user's own git config has them.
import { faultOf } from '../../lib/errors/best-effort.ts';
import { resolveCommits } from '../objects.ts';
import type { Repository } from '../repository.ts';
import { type GitOptions, gitLine, runGit } from '../run-git.ts';

const TRANSFER: GitOptions = {
  timeoutMs: 3_600_000,
  // Left running, git's upkeep would outlive the lock on the mirror.
  settings: { 'gc.autoDetach': 'false', 'maintenance.autoDetach': 'false', 'push.negotiate': 'false' },
};

export interface RemoteBranch {
  /** A URL, or an absolute path. */
  readonly address: string;
  readonly branch: string;
}

/** Where the branch was at the last fetch or push. `undefined` where there was none. */
export function knownTip(mirror: Repository, { branch }: RemoteBranch): string | undefined {
  return resolveCommits(mirror, [`refs/fetched/${branch}`])[0];
}

export function fetchTip(mirror: Repository, remote: RemoteBranch): string | undefined {
  // As a pattern, a branch that is not there yet is no error.
  const refspec = `+refs/heads/${remote.branch}*:refs/fetched/${remote.branch}*`;
  const flags = ['--quiet', '--prune', '--no-tags', '--no-recurse-submodules'];
  runGit(mirror, ['fetch', ...flags, '--', remote.address, refspec], TRANSFER);
  return knownTip(mirror, remote);
}

/** Never forced: it fails if the branch has moved on. */
export function pushTip(mirror: Repository, { address, branch }: RemoteBranch, commit: string): void {
  const flags = ['--quiet', '--no-follow-tags', '--recurse-submodules=no'];
  runGit(mirror, ['push', ...flags, '--', address, `${commit}:refs/heads/${branch}`], TRANSFER);
  runGit(mirror, ['update-ref', `refs/fetched/${branch}`, commit]);
}

/** As for `git merge`: under `merge.verifySignatures`, the tip needs a signature that the user trusts. */
export function lacksRequiredSignature(mirror: Repository, tip: string): boolean {
  if (!isSwitchedOn(mirror, 'merge.verifySignatures')) return false;
  return faultOf(() => runGit(mirror, ['verify-commit', tip])) !== undefined;
}

export function isSwitchedOn(repository: Repository, key: string): boolean {
  return gitLine(repository, ['config', '--type=bool', '--get', key], { mayFindNothing: true }) === 'true';
}
