import { isAncestor } from '../../git/ancestry.ts';
import { type Commit, commitsSince } from '../../git/commits.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { inlineCode } from '../../lib/text/markdown.ts';
import { shortHash } from '../continuation/under-way.ts';
import type { Milestone } from '../payload.ts';
import type { Checkout, Differences, LeftBySession } from './drift.ts';
import { missingCommits } from './missing-commits.ts';
import { endOf } from './times.ts';

const MAX_SUBJECT_LENGTH = 100;
const MAX_NAMED_COMMITS = 5;

/** That `HEAD` has moved is no drift by itself: the session may have made the commits. */
export function historyDrift(left: LeftBySession, { repository, head, branch }: Checkout): Differences {
  const { payload, sent } = left;
  const lacks = (commit: string): boolean => head === undefined || !isAncestor(repository, commit, head);
  const commits = missingCommits(repository, head, payload);
  const missing = commits.slice(0, MAX_NAMED_COMMITS).map(describeMissing);
  if (commits.length > MAX_NAMED_COMMITS) missing.push("- Nor are the session's commits before those.");
  if (commits.length === 0 && sent?.head && lacks(sent.head)) {
    missing.push(`- The sender was at commit ${shortHash(sent.head)}, which is not in the history of HEAD.`);
  }

  const others: string[] = [];
  if (payload.branch && payload.branch !== (branch ?? 'HEAD')) {
    const here = inlineCode(branch ?? 'a detached HEAD');
    others.push(`- The session was on branch ${inlineCode(payload.branch)}; this is ${here}.`);
  }
  if (payload.commit && head && lacks(payload.commit)) {
    others.push(`- The session began at commit ${shortHash(payload.commit)}, which is not in the history of HEAD.`);
  }
  return { missing, others: [...others, ...commitsSince(repository, new Date(endOf(left))).map(describeNew)] };
}

function describeMissing({ hash, text, seq }: Milestone): string {
  const name = `${hash === undefined ? '' : `${shortHash(hash)} `}${subjectOf(text)}`;
  return `- The session's commit ${name} (#${seq}) is not in the history of HEAD.`;
}

function describeNew({ id, subject, files }: Commit): string {
  const touched = ellipsize(files.join(', '), MAX_SUBJECT_LENGTH);
  return `- New commit ${shortHash(id)}: ${subjectOf(subject)}${touched && `, changing ${inlineCode(touched)}`}`;
}

function subjectOf(text: string): string {
  return inlineCode(ellipsize(redact(text), MAX_SUBJECT_LENGTH));
}
