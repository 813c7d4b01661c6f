// Clones of one repository share no path and perhaps no remote, but they share their first commit.
import fs from 'node:fs';
import path from 'node:path';
import { describeObjects } from './objects.ts';
import type { Repository } from './repository.ts';
import { gitLine } from './run-git.ts';

/**
 * The commit that is reached by following first parents from this id. In a shallow clone it is the oldest that the
 * clone has.
 */
export function firstCommitBefore(repository: Repository, commit: string): string {
  return gitLine(repository, ['rev-list', '--max-parents=0', '--first-parent', commit, '--']);
}

/** Those of these ids that are commits of the clone. A partial clone does not ask its remote for the others. */
export function commitsHeld(repository: Repository, ids: readonly string[]): Set<string> {
  const { surroundings } = repository;
  const env = { ...surroundings.env, GIT_ALLOW_PROTOCOL: 'none', GIT_NO_LAZY_FETCH: '1' };
  const offline = { ...repository, extraObjects: undefined, surroundings: { ...surroundings, env } };
  return new Set(describeObjects(offline, ids).flatMap((object) => (object?.type === 'commit' ? [object.id] : [])));
}

export function isShallow({ commonDir }: Repository): boolean {
  return fs.existsSync(path.join(commonDir, 'shallow'));
}
