// Another clone's commits and patch: first tried among objects of our own, and only then written into a working tree.
import { KitError } from '../../lib/errors/errors.ts';
import { trustedFilters } from '../filters/programs.ts';
import { emptyTree, resolveCommits } from '../objects.ts';
import type { Repository } from '../repository.ts';
import { type GitOptions, runGit } from '../run-git.ts';
import { editTree } from './scratch-index.ts';

const APPLY = ['apply', '--whitespace=nowarn'];

export interface Incoming {
  /** The commit that the patch is against. `null` before the first. */
  readonly head: string | null;
  /** Files. */
  readonly bundle: string | undefined;
  readonly patch: string | undefined;
}

/** The tree that the work comes to. The repository has `extraObjects`, and nothing in the user's `.git` changes. */
export function rehearse(repository: Repository, incoming: Incoming): string {
  const { head, patch } = incoming;
  takeObjects(repository, incoming);
  return editTree(repository, head ?? emptyTree(repository), (options) => {
    if (patch) runGit(repository, [...APPLY, '--cached', patch], options);
  });
}

/** No ref moves. */
export function takeObjects(repository: Repository, { head, bundle }: Incoming): void {
  if (head === null) return;
  if (bundle) runGit(repository, ['bundle', 'unbundle', bundle]);
  if (resolveCommits(repository, [head])[0] !== head) throw new KitError('corrupt', `It lacks the commit ${head}.`);
  runGit(repository, ['rev-list', '--objects', '--quiet', head, '--not', '--all', '--']);
}

/** The files may be as in `base` while the index holds something else. */
export function hasStagedChanges(repository: Repository, base: string): boolean {
  return runGit(repository, ['diff-index', '--cached', '--name-only', base, '--']).length > 0;
}

/** The branch is new, or the commit extends it. */
export function switchTo(repository: Repository, branch: string, commit: string): void {
  const flags = ['--quiet', '--no-overwrite-ignore', '--no-recurse-submodules', '--no-track'];
  runGit(repository, ['checkout', ...flags, '-B', branch, commit, '--'], writingOptions(repository));
}

export function addWorktree(repository: Repository, folder: string, branch: string, commit: string): void {
  runGit(
    repository,
    ['worktree', 'add', '--quiet', '--no-track', '-b', branch, folder, commit],
    writingOptions(repository),
  );
}

/** Git checks every file before it writes the first, and writes over none that the patch calls new. */
export function applyPatch(repository: Repository, patch: string): void {
  runGit(repository, [...APPLY, patch], writingOptions(repository));
}

/** The filters that do not run, so that their files are written as git stores them. */
export function idleFilters(repository: Repository): string[] {
  const keys = Object.keys(trustedFilters(repository).settings);
  return keys.flatMap((key) => /^filter\.(.*)\.smudge$/.exec(key)?.[1] ?? []);
}

/** No program of the repository's own config runs, and Git LFS downloads nothing. */
function writingOptions(repository: Repository): GitOptions {
  const optional = idleFilters(repository).map((filter) => [`filter.${filter}.required`, 'false']);
  const settings = { ...trustedFilters(repository).settings, ...Object.fromEntries(optional) };
  return { settings, env: { GIT_LFS_SKIP_SMUDGE: '1' } };
}
