import { isAncestor } from '../../git/ancestry.ts';
import { subjectsSince } from '../../git/commits.ts';
import type { Repository } from '../../git/repository.ts';
import { redact } from '../../lib/redaction/redact.ts';
import type { Milestone, Payload } from '../payload.ts';

/** The clocks of two machines may differ. */
const CLOCK_SLACK_MS = 24 * 3_600_000;
/** Each costs a git process. If a commit is here, so are all before it, so only the latest are looked for. */
const MAX_COMMITS = 20;

/** The commits that the session left on its last branch and `head` lacks, even as rebased or amended. Newest first. */
export function missingCommits(repository: Repository, head: string | undefined, payload: Payload): Milestone[] {
  const left = commitsLeft(payload).slice(-MAX_COMMITS).reverse();
  if (left.length === 0 || head === undefined) return left;
  const newestHere = left.findIndex(({ hash }) => hash !== undefined && isAncestor(repository, hash, head));
  if (newestHere === 0) return [];
  const since = new Date(Math.max(0, (Date.parse(payload.startedAt ?? '') || 0) - CLOCK_SLACK_MS));
  const subjects = subjectsSince(repository, since).map((subject) => redact(subject));
  const hasSubject = (text: string): boolean =>
    subjects.some((subject) => (text.endsWith('…') ? subject.startsWith(text.slice(0, -1)) : subject === text));
  return left.slice(0, newestHere < 0 ? undefined : newestHere).filter(({ text }) => !hasSubject(text));
}

function commitsLeft({ milestones, branch }: Payload): Milestone[] {
  let left: Milestone[] = [];
  for (const milestone of milestones) {
    const { kind, text, hash } = milestone;
    // The session may have dropped its own commits.
    if (kind === 'history' && text.startsWith('git reset')) left = [];
    if (kind !== 'commit' && kind !== 'amend') continue;
    const isOnBranch = branch === null || (milestone.branch ?? branch) === branch;
    const isKnown = hash !== undefined || !/^git |[$`]/.test(text);
    if (!isOnBranch || !isKnown) continue;
    if (kind === 'amend') left.pop();
    left.push(milestone);
  }
  return left;
}
