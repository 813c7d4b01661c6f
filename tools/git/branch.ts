import { currentBranch } from './head.ts';
import { resolveCommits } from './objects.ts';
import { operationsUnderWay } from './operation.ts';
import type { Repository } from './repository.ts';
import { gitLine } from './run-git.ts';

/** The branch that the work is on, even while a rebase of it has `HEAD` detached. */
export function workingBranch(repository: Repository): string | undefined {
  return currentBranch(repository) ?? operationsUnderWay(repository)[0]?.branch;
}

/** Whether a branch could be made with this name: it is well formed, and no branch has it or a folder of it. */
export function isFreeBranchName(repository: Repository, name: string): boolean {
  const ref = `refs/heads/${name}`;
  const normal = gitLine(repository, ['check-ref-format', '--normalize', ref], { mayFindNothing: true });
  if (normal !== ref || /^(?:-|HEAD$|@$)/.test(name)) return false;
  // A file system may ignore letter case.
  const wanted = `${ref}/`.toLowerCase();
  const taken = gitLine(repository, ['for-each-ref', '--format=%(refname)/', 'refs/heads']).toLowerCase().split('\n');
  return !taken.some((other) => other !== '' && (other.startsWith(wanted) || wanted.startsWith(other)));
}

/** Whether `from` is gone, and lives on as `to`. A branch takes its reflog along, so several renames count too. */
export function wasRenamed(repository: Repository, from: string, to: string): boolean {
  const [oldRef, newRef] = [`refs/heads/${from}`, `refs/heads/${to}`];
  const [oldTip, newTip] = resolveCommits(repository, [oldRef, newRef]);
  if (oldTip || !newTip) return false;
  const reflog = gitLine(repository, ['log', '--walk-reflogs', '--no-show-signature', '--format=%gs', newRef, '--']);
  return reflog.split('\n').some((entry) => entry.startsWith(`Branch: renamed ${oldRef} to `));
}
