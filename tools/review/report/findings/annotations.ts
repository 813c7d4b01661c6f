import { printable } from '../../../lib/text/printable.ts';
import type { Severity } from '../../model/events.ts';
import type { Review } from '../../model/review.ts';
import type { PriorFinding } from '../../reviewer/prior-findings.ts';
import { describeFinding, isStanding } from './standing.ts';

const COMMANDS: Readonly<Record<Severity, string>> = {
  blocker: 'error',
  major: 'error',
  minor: 'warning',
  nit: 'notice',
};

/** A workflow command of GitHub Actions for each standing finding. Each is one line, so no text can start another. */
export function annotationsOf(review: Review, findings: readonly PriorFinding[]): string[] {
  return findings.filter(isStanding).map((finding) => {
    const { id, severity, currentFile: file, currentLine: line } = finding;
    const properties = Object.entries({ file, line, title: `${id} (${severity})` }).flatMap(([name, value]) =>
      value === null ? [] : `${name}=${escapeProperty(String(value))}`,
    );
    return `::${COMMANDS[severity]} ${properties.join(',')}::${escapeMessage(describeFinding(finding, review))}`;
  });
}

function escapeMessage(text: string): string {
  return printable(text).replace(/[%\n]/g, encodeURIComponent);
}

function escapeProperty(text: string): string {
  return escapeMessage(text).replace(/[:,]/g, encodeURIComponent);
}
