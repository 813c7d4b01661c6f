import type { Operation } from '../../git/operation.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';

const SHORT_HASH_LENGTH = 12;

/** A sentence for each operation that git has stopped in, and one for the conflicts. */
export function describeUnderWay(operations: readonly Operation[], conflicts: number): string[] {
  const sentences = operations.map(describeOperation);
  return conflicts === 0 ? sentences : [...sentences, `Conflicts are unresolved in ${count(conflicts, 'file')}.`];
}

export function shortHash(commit: string): string {
  return inlineCode(commit.slice(0, SHORT_HASH_LENGTH));
}

function describeOperation({ command, branch, commit }: Operation): string {
  if (command === 'bisect') return 'A `git bisect` is under way; `git bisect reset` ends it.';
  const ofBranch = branch === undefined ? '' : ` of branch ${inlineCode(branch)}`;
  const ofCommit = commit === undefined ? '' : ` of commit ${shortHash(commit)}`;
  return `A \`git ${command}\`${ofBranch}${ofCommit} is under way; \`git ${command} --continue\` goes on with it.`;
}
