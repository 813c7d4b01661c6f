import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import type { Finding, Review } from '../../model/review.ts';
import { expectationOf } from '../../model/wording.ts';
import { type PriorFinding, priorFindingsOf } from '../../reviewer/prior-findings.ts';
import type { StoredReview } from '../../store/read.ts';
import { snapshotsOf } from '../../store/snapshots.ts';

/** Every finding, oldest first, with its place in the current snapshot. Without the repository, where it was raised. */
export function traceFindings(surroundings: Surroundings, stored: StoredReview): PriorFinding[] {
  const traced = unlessFaulty(() => priorFindingsOf(snapshotsOf(surroundings, stored), stored.review).reverse());
  return traced ?? stored.review.findings.map(whereItWasRaised);
}

function whereItWasRaised(finding: Finding): PriorFinding {
  return { ...finding, linesChanged: null, currentLine: finding.line ?? null, currentFile: finding.file ?? null };
}

/** No reviewer has verified or waived it. That the developer has answered it is only a claim. */
export function isStanding({ status }: Finding): boolean {
  return status === 'open' || status === 'addressed';
}

/** The finding as plain text for a place beside the code. Its first line says what is wrong. */
export function describeFinding(finding: PriorFinding, { criteria }: Review): string {
  const { actual, fix, evidence, status, resolution, line, currentLine, round } = finding;
  const criterion = criteria.find(({ id }) => id === finding.criterion);
  const expected = expectationOf(finding);
  const lines = [
    actual,
    expected && `Expected: ${expected}`,
    fix && `Fix: ${fix}`,
    evidence && `Evidence: ${evidence}`,
    criterion && `Criterion ${criterion.id}: ${criterion.text}`,
    line !== undefined && currentLine === null && `Raised on line ${line} in round ${round}, which has changed since.`,
    status === 'addressed' && `Answered, but not yet verified${resolution ? `: ${resolution}` : '.'}`,
  ];
  return lines.filter(Boolean).join('\n');
}
