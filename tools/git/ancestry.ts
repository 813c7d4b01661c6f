import { resolveCommits } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine } from './run-git.ts';

const COMMIT_ID = /^[0-9a-f]{4,64}$/i;

/** Whether the commit with this id, or this start of one, is `head` or in its history. False for an unknown one. */
export function isAncestor(repository: Repository, commit: string, head: string): boolean {
  const [id] = COMMIT_ID.test(commit) ? resolveCommits(repository, [commit]) : [];
  return id !== undefined && gitLine(repository, ['merge-base', id, head], { mayFindNothing: true }) === id;
}
