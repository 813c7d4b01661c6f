import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../lib/errors/errors.ts';
import { resolveCommits } from './objects.ts';
import type { Repository } from './repository.ts';
import { runGit, splitFields } from './run-git.ts';

/** A git command that has stopped halfway, and waits to be continued or given up. */
export interface Operation {
  readonly command: 'merge' | 'rebase' | 'cherry-pick' | 'revert' | 'am' | 'bisect';
  /** The branch that a rebase will move. Until then `HEAD` is detached. */
  readonly branch?: string;
  /** The commit that is being merged, picked or reverted. */
  readonly commit?: string;
}

/** Those of this worktree. A bisect may go on around any of the others. */
export function operationsUnderWay(repository: Repository): Operation[] {
  const stopped = stoppedSeries(repository) ?? stoppedCommit(repository) ?? pausedSequence(repository);
  const operations = stopped ? [stopped] : [];
  return readState(repository, 'BISECT_START') === undefined ? operations : [...operations, { command: 'bisect' }];
}

/** There can be some with no operation, as after `git stash pop`. */
export function filesInConflict(repository: Repository): string[] {
  const rows = splitFields(runGit(repository, ['ls-files', '--unmerged', '-z']));
  return [...new Set(rows.map((row) => row.slice(row.indexOf('\t') + 1)))];
}

/** A rebase picks and merges on its way, so it is looked for first. */
function stoppedSeries(repository: Repository): Operation | undefined {
  if (readState(repository, 'rebase-apply/applying') !== undefined) return { command: 'am' };
  const folder = ['rebase-merge', 'rebase-apply'].find((name) => fs.existsSync(path.join(repository.gitDir, name)));
  if (folder === undefined) return undefined;
  const head = readState(repository, `${folder}/head-name`) ?? '';
  return { command: 'rebase', branch: /^refs\/heads\/(.+)/.exec(head)?.[1] };
}

function stoppedCommit(repository: Repository): Operation | undefined {
  const merged = readState(repository, 'MERGE_HEAD');
  if (merged !== undefined) return { command: 'merge', commit: /^[0-9a-f]+/.exec(merged)?.[0] };
  // These two are refs, which need not be files.
  const [picked, reverted] = resolveCommits(repository, ['CHERRY_PICK_HEAD', 'REVERT_HEAD']);
  if (picked) return { command: 'cherry-pick', commit: picked };
  return reverted ? { command: 'revert', commit: reverted } : undefined;
}

/** Of several commits, one was settled by hand and the others are still to do. */
function pausedSequence(repository: Repository): Operation | undefined {
  const todo = readState(repository, 'sequencer/todo');
  return todo ? { command: todo.startsWith('revert') ? 'revert' : 'cherry-pick' } : undefined;
}

function readState({ gitDir }: Repository, name: string): string | undefined {
  return unlessMissing(() => fs.readFileSync(path.join(gitDir, name), 'utf8'));
}
