import { readDiffToFit } from '../../git/diff-text.ts';
import { currentBranch, headCommit } from '../../git/head.ts';
import { emptyTree } from '../../git/objects.ts';
import { filesInConflict, operationsUnderWay } from '../../git/operation.ts';
import type { FileDiff } from '../../git/parse-diff.ts';
import { findRepository, type Repository } from '../../git/repository.ts';
import { type SkippedFile, withWorkingTree } from '../../git/working-tree.ts';
import { asKitError } from '../../lib/errors/errors.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import { type Drift, findDrift, type LeftBySession } from '../drift/drift.ts';
import { compareWithSent } from '../drift/sent-work.ts';
import { describeUnderWay, shortHash } from './under-way.ts';

export interface RepositoryNow {
  /** The folder, branch, commit and what git has under way, then a line for each file in conflict or changed. */
  readonly state: readonly string[];
  readonly drift: Drift;
  readonly diffs: readonly FileDiff[];
  readonly warnings: readonly string[];
}

/** `surroundings.cwd` is where the work goes on. Git failing is a warning: the brief is still worth handing over. */
export function observeRepository(
  surroundings: Surroundings,
  left: LeftBySession,
  perFileChars: number,
): RepositoryNow {
  const withoutGit = (state: string, warnings: string[] = []): RepositoryNow => {
    return { state: [state], drift: findDrift(left, surroundings.cwd), diffs: [], warnings };
  };
  try {
    const repository = findRepository(surroundings);
    if (!repository) return withoutGit(`${inlineCode(surroundings.cwd)} is not in a git repository.`);
    const [head, branch] = [headCommit(repository), currentBranch(repository)];
    const { diffs, skipped, likeSent } = withWorkingTree(repository, (tree) => ({
      diffs: readDiffToFit(tree.repository, { base: head ?? emptyTree(repository), head: tree.tree }, perFileChars),
      skipped: tree.skipped,
      likeSent: compareWithSent(tree, left.sent),
    }));
    const [operations, conflicts] = [operationsUnderWay(repository), filesInConflict(repository)];
    const inConflict = new Set(conflicts);
    const isClean = diffs.length + skipped.length + conflicts.length === 0;
    const place = [
      describePlace(repository, branch, head),
      ...describeUnderWay(operations, conflicts.length),
      isClean ? 'Nothing is uncommitted.' : 'Uncommitted:',
    ];
    const uncommitted = diffs.map((diff) => diff.path);
    const checkout = { repository, head, branch: branch ?? operations[0]?.branch, uncommitted, likeSent };
    return {
      state: [
        place.join(' '),
        ...conflicts.map((file) => `- in conflict ${inlineCode(file)}`),
        ...diffs.filter((diff) => !inConflict.has(diff.path)).map(describeChange),
        ...skipped.map(describeSkipped),
      ],
      drift: findDrift(left, surroundings.cwd, checkout),
      diffs,
      warnings: [],
    };
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    return withoutGit('Git could not read it, so its state is unknown.', [
      `The prompt lacks the repository's state. ${fault.message}`,
    ]);
  }
}

function describePlace({ top }: Repository, branch: string | undefined, head: string | undefined): string {
  const at = head === undefined ? 'with no commit yet' : `at commit ${shortHash(head)}`;
  const on = branch === undefined ? 'on no branch' : `on branch ${inlineCode(branch)}`;
  return `${inlineCode(top)} is ${on}, ${at}.`;
}

function describeChange({ status, path: file, filtered, linesAdded, linesRemoved }: FileDiff): string {
  const size = filtered ? 'withheld: under a git filter' : `+${linesAdded} -${linesRemoved}`;
  return `- ${status} ${inlineCode(file)} (${size})`;
}

function describeSkipped({ path: file, reason }: SkippedFile): string {
  return reason === 'filtered'
    ? `- touched ${inlineCode(file)} (under a git filter: \`git status\` tells whether it has changed)`
    : `- untracked ${inlineCode(file)} (skipped: ${reason})`;
}
