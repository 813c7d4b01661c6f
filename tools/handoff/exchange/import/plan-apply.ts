// Decides where the sender's work goes. It changes nothing.
import fs from 'node:fs';
import path from 'node:path';
import { isAncestor } from '../../../git/ancestry.ts';
import { isFreeBranchName } from '../../../git/branch.ts';
import type { ChangedEntry } from '../../../git/changes.ts';
import { currentBranch, headCommit } from '../../../git/head.ts';
import { emptyTree } from '../../../git/objects.ts';
import { operationsUnderWay } from '../../../git/operation.ts';
import { findRepository, listWorktrees, type Repository } from '../../../git/repository.ts';
import { fileOnDisk, pathOf } from '../../../git/status.ts';
import { isOnDisk } from '../../../git/transfer/on-disk.ts';
import { listEntries } from '../../../git/transfer/patch.ts';
import { hasStagedChanges } from '../../../git/transfer/receive.ts';
import { withWorkingTree } from '../../../git/working-tree.ts';
import { KitError, unlessMissing } from '../../../lib/errors/errors.ts';
import { namesIn } from '../../../lib/files/names-in.ts';

const MAX_LABEL_LENGTH = 8;

export interface Goal {
  readonly id: string;
  readonly head: string | null;
  readonly branch: string | null;
  /** The files that the work comes to. */
  readonly tree: string;
  /** The archive's own file, which may lie in the working tree and is no change to it. */
  readonly archive: string | undefined;
  /** The folder of a new worktree, where the user has named one. */
  readonly worktree: string | undefined;
}

export interface Plan {
  readonly how: 'in-place' | 'new-worktree' | 'already-there';
  readonly top: string;
  /** `null` on a detached `HEAD`. */
  readonly branch: string | null;
  /** The branch is made, or moved forward. */
  readonly movesBranch: boolean;
  /** Why the user's own working tree was not used. */
  readonly obstacle: string | null;
}

/** The repository's `extraObjects` hold the goal's commit and tree. */
export function planApply(repository: Repository, goal: Goal): Plan {
  const label = goal.id.replace(/[^A-Za-z0-9]/g, '').slice(0, MAX_LABEL_LENGTH) || 'work';
  if (goal.worktree !== undefined && namesIn(goal.worktree).length === 0 && !isFile(goal.worktree)) {
    return planWorktree(repository, goal, { top: goal.worktree, label, obstacle: null });
  }
  const beside = `${repository.top}-handoff-${label}`;
  // An earlier run may have made a worktree, and have finished or been cut off.
  const isOurs = (top: string): boolean =>
    goal.worktree === undefined ? top.startsWith(beside) : top === goal.worktree;
  const earlier = listWorktrees(repository)
    .filter(isOurs)
    .flatMap((top) => worktreeAt(repository, top) ?? []);
  const candidates = goal.worktree === undefined ? [repository, ...earlier] : earlier;
  const verdicts = candidates.map((candidate) => planInPlace(candidate, goal, label));
  const plans = verdicts.filter((verdict) => typeof verdict !== 'string');
  const plan = plans.find(({ how }) => how === 'already-there') ?? plans[0];
  if (plan) return plan;
  if (goal.worktree !== undefined)
    throw new KitError('wrong_state', `${goal.worktree} exists already. Name a new folder.`);
  const top = firstFree(
    beside,
    (folder) => !fs.lstatSync(folder, { throwIfNoEntry: false }) && !listWorktrees(repository).includes(folder),
  );
  return planWorktree(repository, goal, { top, label, obstacle: String(verdicts[0]) });
}

/** A plan, or what stands in its way. */
function planInPlace(repository: Repository, goal: Goal, label: string): Plan | string {
  const { top } = repository;
  const [head = null, branch = null] = [headCommit(repository), currentBranch(repository)];
  const base = head ?? emptyTree(repository);
  const isOnlyIgnored = ({ before, after }: ChangedEntry): boolean =>
    before !== undefined && after === undefined && isOnDisk(repository, pathOf(before.path), before.id);
  const { isClean, isThere } = withWorkingTree(repository, ({ repository: objects, tree }) => {
    const differences = (from: string) =>
      listEntries(objects, { base: from, head: tree }).filter(
        (entry) => path.join(top, pathOf(entry.path)) !== goal.archive,
      );
    return {
      isClean: differences(base).length === 0,
      isThere: head === goal.head && differences(goal.tree).every(isOnlyIgnored),
    };
  });
  if (isThere) return { how: 'already-there', top, branch, movesBranch: false, obstacle: null };
  const [operation] = operationsUnderWay(repository);
  if (operation) return `a git ${operation.command} is under way`;
  if (!isClean || hasStagedChanges(repository, base)) return 'it has uncommitted changes';
  if (head !== null && (goal.head === null || !isAncestor(repository, head, goal.head))) {
    return "it has commits that the sender's lacks";
  }
  const inTheWay = [goal.head ?? base, goal.tree].map((tree) => fileInTheWay(repository, base, tree)).find(Boolean);
  if (inTheWay) return `${inTheWay} is in the way of a new file`;

  const plan = { how: 'in-place', top, obstacle: null } as const;
  if (goal.head === null || (branch !== null && branch === goal.branch))
    return { ...plan, branch, movesBranch: head !== goal.head };
  // The branch stays only if no commit is added to it: the sender's commits never go onto a branch of another name.
  const staysPut = head === goal.head && !(goal.branch !== null && isFreeBranchName(repository, goal.branch));
  return staysPut
    ? { ...plan, branch, movesBranch: false }
    : { ...plan, branch: newBranch(repository, goal, label), movesBranch: true };
}

function planWorktree(
  repository: Repository,
  goal: Goal,
  { top, label, obstacle }: Pick<Plan, 'top' | 'obstacle'> & { label: string },
): Plan {
  if (goal.head === null) {
    throw new KitError(
      'wrong_state',
      'The sender had no commit yet, so the work needs an empty repository. Make one with git init.',
    );
  }
  return { how: 'new-worktree', top, branch: newBranch(repository, goal, label), movesBranch: true, obstacle };
}

function newBranch(repository: Repository, { branch }: Goal, label: string): string {
  const isFree = (name: string): boolean => isFreeBranchName(repository, name);
  return branch !== null && isFree(branch) ? branch : firstFree(`handoff-${label}`, isFree);
}

function firstFree(name: string, isFree: (name: string) => boolean): string {
  for (let number = 1; ; number++) {
    const numbered = number === 1 ? name : `${name}-${number}`;
    if (isFree(numbered)) return numbered;
  }
}

/** What lies where a new file or its folder goes, as an ignored file may in a clean tree. Git would write over that. */
function fileInTheWay(repository: Repository, base: string, tree: string): string | undefined {
  const entries = listEntries(repository, { base, head: tree });
  const tracked = new Set(entries.flatMap(({ before }) => before?.path ?? []));
  const statsOf = (name: string): fs.Stats | undefined =>
    unlessMissing(() => fs.lstatSync(fileOnDisk(repository, name)));
  for (const name of entries.flatMap(({ after }) => (after && !tracked.has(after.path) ? after.path : []))) {
    if (statsOf(name)) return pathOf(name);
    const folders = Array.from(name.matchAll(/\//g), ({ index }) => name.slice(0, index));
    const blocked = folders.find((folder) => !tracked.has(folder) && statsOf(folder)?.isDirectory() === false);
    if (blocked) return pathOf(blocked);
  }
  return undefined;
}

function worktreeAt({ surroundings, extraObjects }: Repository, top: string): Repository | undefined {
  const found = findRepository({ ...surroundings, cwd: top });
  return found?.top === top ? { ...found, extraObjects } : undefined;
}

function isFile(file: string): boolean {
  return fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
}
