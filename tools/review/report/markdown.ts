import { shortId } from '../../git/short-id.ts';
import { blockQuote, inlineCode } from '../../lib/text/markdown.ts';
import { oneLine } from '../../lib/text/printable.ts';
import { branchName, describeRepair } from '../model/wording.ts';
import { sizeOfChange, staleNote } from './text.ts';
import type { FindingView, ReviewView, RoundView } from './view.ts';

/** The review for a pull request. It names no folder of this machine. */
export function reviewMarkdown(view: ReviewView, stale: boolean | null): string {
  const { verdict } = view;
  const judged = verdict
    ? `**${verdict.result === 'pass' ? 'Passed' : 'Failed'}** in round ${verdict.round}, on tree \`${shortId(verdict.tree)}\`${staleNote(stale)}.`
    : `**No verdict** on round ${view.round} yet.`;
  const state = view.link === 'closed' && view.status !== 'completed' ? `${view.status}, closed` : view.status;
  const criteria = view.criteria.map(({ id, text }) => {
    const evidence = verdict?.criteriaVerified.find((verified) => verified.id === id)?.evidence;
    return `- [${evidence ? 'x' : ' '}] ${id}: ${plain(text)}${evidence ? ` — verified: ${plain(evidence)}` : ''}`;
  });
  const checks = view.checks.map(
    ({ command, passed, outcome }) =>
      `- ${passed ? 'Passed' : '**Failed**'}: ${inlineCode(command)} (${plain(outcome)})`,
  );
  return [
    `## Review ${view.id}: ${plain(view.title)}`,
    `${judged} Status: \`${state}\`. Developer: ${inlineCode(view.developer)}. Base: \`${shortId(view.base.id)}\`.`,
    ...section('Damage', view.repairs?.map((repair) => `- The record was repaired: ${describeRepair(repair)}.`) ?? []),
    ...section('Goal', view.goal ? [quoted(view.goal)] : []),
    ...section('Focus', view.focus ? [quoted(view.focus)] : []),
    ...section('Acceptance criteria', criteria),
    ...section(`Checks, as observed in round ${view.round}`, checks),
    ...section('Findings', view.findings.map(findingItem)),
    ...view.rounds.flatMap(roundSection),
  ].join('\n\n');
}

function findingItem({ rendered, status, round, resolution, waiver }: FindingView): string {
  const details = [resolution && `Answer: ${plain(resolution)}`, waiver && `Waived because: ${plain(waiver)}`];
  return [`- **${status}**, from round ${round}: ${plain(rendered)}`, ...details].filter(Boolean).join('\n  - ');
}

function roundSection({ round, forced, movedTo, changedFiles, verdict }: RoundView): string[] {
  const outcome = verdict
    ? `${verdict.result === 'pass' ? 'Passed' : 'Failed'} by ${inlineCode(verdict.reviewer)}.`
    : 'Not judged.';
  const move = movedTo === undefined ? '' : `, now on ${plain(branchName(movedTo))}`;
  return [
    `### Round ${round}${forced ? ' (forced)' : ''}`,
    `${sizeOfChange(changedFiles)}${move}. ${outcome}`,
    ...(verdict?.notes ? [quoted(verdict.notes)] : []),
  ];
}

function section(heading: string, lines: readonly string[]): string[] {
  return lines.length === 0 ? [] : [`### ${heading}`, lines.join('\n')];
}

function plain(text: string): string {
  return inert(oneLine(text));
}

function quoted(text: string): string {
  return blockQuote(inert(text));
}

/** An agent's words must not become HTML, a link or an image on the page that they are pasted into. */
function inert(text: string): string {
  return text.replaceAll('<', '&lt;').replace(/\](?=[(:[])/g, ']\\');
}
