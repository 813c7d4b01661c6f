import { existsSync } from 'node:fs';
import path from 'node:path';
import { KitError } from '../lib/errors/errors.ts';
import { emptyTree, resolveCommits } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine } from './run-git.ts';

const USUAL_DEFAULT_BRANCHES = ['main', 'master', 'trunk', 'develop'];
const USUAL_REMOTES = ['origin', 'upstream'];

export interface RangeRequest {
  /** Without it, the default branch. */
  readonly base?: string;
  /** Without it, `HEAD`. */
  readonly head?: string;
  /** The caller will compare the base with the working tree, so there is a change to see even with no other branch. */
  readonly withWorkingTree?: boolean;
}

export interface FoundRange {
  /** A commit, or the empty tree before the first commit. */
  readonly base: string;
  /** Why that base, to follow its hash in a sentence: `the merge base with origin/main`. */
  readonly reason: string;
  /** A commit, or the empty tree before the first commit. */
  readonly head: string;
}

interface Ref {
  /** As a person writes it: `main`, `origin/main`. */
  readonly name: string;
  readonly id: string;
}

/** Where the change begins. An unknown ref or a missing merge base is a `usage` error that names the cure. */
export function findRange(repository: Repository, request: RangeRequest = {}): FoundRange {
  const { base: named, head: headName = 'HEAD' } = request;
  const baseNames = named === undefined ? [] : withRemoteCopies(named);
  const [head, ...baseIds] = resolveCommits(repository, [headName, ...baseNames]);
  if (head === undefined && headName !== 'HEAD') throw unknownRef(headName);
  if (head === undefined && (named ?? 'HEAD') === 'HEAD') {
    const empty = emptyTree(repository);
    return { base: empty, head: empty, reason: 'the empty tree, as there is no commit yet' };
  }
  if (head === undefined) {
    throw new KitError('usage', `There is no commit yet to compare with ${named}. Leave out --base.`);
  }
  if (named === undefined) return { head, ...baseFromDefaultBranch(repository, head, request) };

  const refs = baseNames.flatMap((name, index) => (baseIds[index] ? [{ name, id: baseIds[index] }] : []));
  if (refs.length === 0) throw unknownRef(named);
  const found = latestMergeBase(repository, head, refs);
  return { head, base: found.base, reason: found.base === baseIds[0] ? `${named}, as given` : found.reason };
}

/**
 * Adds each branch's remote copies. A local one may be behind, which would put other people's commits into the change.
 */
function withRemoteCopies(name: string): string[] {
  const mayBeBranch = !/^(?:HEAD|[0-9a-f]{40,64})$|[~^@:]/.test(name);
  return mayBeBranch ? [name, ...USUAL_REMOTES.map((remote) => `${remote}/${name}`)] : [name];
}

function baseFromDefaultBranch(repository: Repository, head: string, request: RangeRequest): Omit<FoundRange, 'head'> {
  const branches = listBranches(repository);
  const headName = request.head ?? 'HEAD';
  const own = branches.find(
    (branch) => !branch.remote && (headName === 'HEAD' ? branch.isCurrent : branch.name === headName),
  );
  const names = [...branches.flatMap((branch) => branch.remoteDefault ?? []), ...USUAL_DEFAULT_BRANCHES];
  const defaultName = names.find((name) => branches.some((branch) => branch.branch === name));
  const others = branches.filter((branch) => branch.branch === defaultName && branch !== own);
  if (others.length > 0) return latestMergeBase(repository, head, others);

  const isOnlyBranch = own !== undefined && branches.length === 1 && request.withWorkingTree;
  if (own && (own.name === defaultName || isOnlyBranch)) {
    return { base: head, reason: `the tip of ${own.name}, which has no remote copy; --base takes in earlier commits` };
  }
  const fetch = isShallow(repository) ? 'git fetch --unshallow origin' : 'git fetch origin';
  throw new KitError(
    'usage',
    `Cannot tell where this change begins: there is no default branch (${USUAL_DEFAULT_BRANCHES.join(', ')} or origin/HEAD). ` +
      `Name it with --base REF. If this clone lacks it, first run "${fetch} BRANCH:refs/remotes/origin/BRANCH".`,
  );
}

interface Branch extends Ref {
  readonly remote: string | undefined;
  /** The name without its remote. */
  readonly branch: string;
  readonly isCurrent: boolean;
  /** For a remote's `HEAD`: the branch that it points at. */
  readonly remoteDefault: string | undefined;
}

/** Local branches, then those of the usual remotes. Any other remote counts only where there is none of those. */
function listBranches(repository: Repository): Branch[] {
  const format = '--format=%(objectname)%00%(refname)%00%(HEAD)%00%(symref:lstrip=3)';
  const rows = gitLine(repository, ['for-each-ref', format, 'refs/heads', 'refs/remotes']).split('\n').filter(Boolean);
  const branches = rows.map((row): Branch => {
    const [id = '', ref = '', mark, target] = row.split('\0');
    const [, remote, branch = ''] = /^refs\/(?:heads|remotes\/([^/]+))\/(.*)$/.exec(ref) ?? [];
    const name = remote ? `${remote}/${branch}` : branch;
    return { id, name, remote, branch, isCurrent: mark === '*', remoteDefault: target || undefined };
  });
  const usual = branches.filter(({ remote }) => !remote || USUAL_REMOTES.includes(remote));
  return usual.some(({ remote }) => remote) ? usual : branches;
}

function latestMergeBase(repository: Repository, head: string, refs: readonly Ref[]): Omit<FoundRange, 'head'> {
  const distinct = refs.filter((ref, index) => refs.findIndex(({ id }) => id === ref.id) === index);
  const names = distinct.map(({ name }) => name).join(' and ');
  // Given several commits, git merges them first, and so answers with the latest of their merge bases.
  const base = gitLine(repository, ['merge-base', head, ...distinct.map(({ id }) => id)], { mayFindNothing: true });
  if (base) {
    return { base, reason: `the ${distinct.length > 1 ? 'later of the merge bases' : 'merge base'} with ${names}` };
  }
  const cure = isShallow(repository)
    ? 'This clone is shallow: run "git fetch --unshallow", or name a commit with --base.'
    : 'The histories are unrelated: name an ancestor with --base.';
  throw new KitError('usage', `There is no merge base with ${names}. ${cure}`);
}

function isShallow({ commonDir }: Repository): boolean {
  return existsSync(path.join(commonDir, 'shallow'));
}

function unknownRef(name: string): KitError {
  return new KitError('usage', `Unknown ref "${name}": it names no commit here. Check its spelling, or fetch it.`);
}
