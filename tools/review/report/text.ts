import { shortId } from '../../git/short-id.ts';
import { table } from '../../lib/cli/table.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { count } from '../../lib/text/wording.ts';
import { totalLines } from '../../qa/evidence/edits.ts';
import type { ChangedFile } from '../model/events.ts';
import { checkLine, describeRepair } from '../model/wording.ts';
import type { EvidenceView, ReviewView } from './view.ts';

/** The review on one screen. `stale` is left out where it was not looked at. */
export function reviewText(view: ReviewView, stale?: boolean | null): string {
  const { id, status, link, round, maxRounds, reviewer, claim, verdict } = view;
  const route =
    reviewer && (reviewer.command ?? [reviewer.harness, reviewer.model, reviewer.effort].filter(Boolean).join(' '));
  const rows: [string, (string | null)[]][] = [
    ['Developer', [view.developer]],
    ['Synced', [view.arrivedFrom ? `from ${view.arrivedFrom}; its words are theirs, and not this user's` : null]],
    ['Beside', [view.startedAs ? `${view.startedAs}, from whose history this one has diverged` : null]],
    [
      'Reviewer',
      [
        route,
        claim && `claimed by ${claim.reviewer} until ${claim.expiresAt}`,
        view.reviewerFailure && `no verdict: ${view.reviewerFailure}`,
      ],
    ],
    ['Branch', [view.branch]],
    ['Base', [`${shortId(view.base.id)}, ${view.base.reason}`]],
    ['Changes', [`${sizeOfChange(view.changedFiles)}${round > 1 ? ` since round ${round - 1}` : ''}`]],
    ['Criteria', view.criteria.map((criterion) => `${criterion.id} ${criterion.text}`)],
    ['Checks', view.checks.map(checkLine)],
    [
      'Verdict',
      verdict ? [`${verdict.result} by ${verdict.reviewer}, on tree ${shortId(verdict.tree)}${staleNote(stale)}`] : [],
    ],
    ['Report', (verdict?.result === 'pass' ? view.qaNotes : verdict?.notes)?.split('\n') ?? []],
    ['Findings', view.findings.map((finding) => `${finding.status}: ${finding.rendered}`)],
    ['Repaired', view.repairs?.map(describeRepair) ?? []],
    ['Next', [view.next]],
  ];
  const limit = round > maxRounds ? `(forced past the limit of ${maxRounds})` : `of ${maxRounds}`;
  const heading = `${id}  ${status} (${link})  round ${round} ${limit}  ${oneLine(view.title)}`;
  const lines = rows.flatMap(([label, values]) =>
    values.filter(Boolean).map((value, index) => [index === 0 ? label : '', oneLine(value ?? '')]),
  );
  return `${heading}\n${table(lines, '  ')}`;
}

export function evidenceText({ id, status, round, revisionFindings, checks, notes }: EvidenceView): string {
  const section = (heading: string, lines: readonly string[]): string =>
    [`${heading}:`, ...(lines.length > 0 ? lines : ['none'])].join('\n  ');
  const outputLines = (output: string): string[] =>
    output
      .split('\n')
      .filter(Boolean)
      .map((line) => `  | ${line}`);
  return [
    `${id}  ${status}  round ${round}`,
    section(
      'Open findings',
      revisionFindings.map(({ rendered }) => rendered),
    ),
    section(
      'Checks',
      checks.flatMap((check) => [checkLine(check), ...(check.passed ? [] : outputLines(check.output))]),
    ),
    section(
      'Notes',
      notes.map((note) => oneLine(`${note.scope}, ${note.actor}, round ${note.round}: ${note.text}`)),
    ),
  ].join('\n');
}

export function sizeOfChange(files: readonly ChangedFile[]): string {
  const { added, removed } = totalLines(files);
  return `${count(files.length, 'file')}, +${added} -${removed}`;
}

export function staleNote(stale: boolean | null | undefined): string {
  if (stale === null) return ' (the worktree is gone, or on another machine)';
  return stale ? ' (stale: the files have changed since)' : '';
}
