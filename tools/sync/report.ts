import { table } from '../lib/cli/table.ts';
import { ellipsize } from '../lib/text/budget.ts';
import { oneLine } from '../lib/text/printable.ts';
import { withCommas } from '../lib/text/wording.ts';
import type { Failure, Item, Received } from './exchange.ts';
import type { SyncRequest } from './request.ts';
import type { SyncReport } from './sync.ts';
import { countItems } from './wording.ts';

const MAX_ROWS = 20;
const MAX_TITLE_LENGTH = 60;

/** A dry run lists everything, since it is how the user sees what would leave the machine. */
export function reportText({ remote, projects, isDryRun }: SyncRequest, report: SyncReport): string {
  const { sent, received, refused, withheld, otherProjects, pushFailure } = report;
  const limit = isDryRun ? Number.POSITIVE_INFINITY : MAX_ROWS;
  const withOutcome = (...outcomes: Received['outcome'][]): Received[] =>
    received.filter(({ outcome }) => outcomes.includes(outcome));
  const [stored, diverged, removed] = [
    withOutcome('new', 'fast-forwarded'),
    withOutcome('diverged'),
    withOutcome('removed'),
  ];
  const [send, take, keep] = isDryRun ? ['Would send', 'Would take in', 'Would keep'] : ['Sent', 'Took in', 'Kept'];
  const sections = [
    section(`${send} ${countItems(sent)} to ${remote.shown}:`, sent.map(rowOf), limit),
    section(`${take} ${countItems(stored)}:`, stored.map(arrivalRow), limit),
    section(`${keep} ${countItems(diverged)} beside yours, as the histories have diverged:`, diverged.map(divergedRow)),
    section(`Left out ${countItems(removed)} that you removed here:`, removed.map(rowOf), limit),
    section(`Refused ${countItems(refused)}:`, refused.map(failureRow), limit),
    section(`Held back ${countItems(withheld)}:`, withheld.map(failureRow), limit),
    pushFailure === null ? [] : [`Nothing was sent to ${remote.shown}. The next sync tries again.\n${pushFailure}`],
  ].flat();
  // With no project named, the remote may well lack what is here.
  const noNews = projects.length > 0 ? `Up to date with ${remote.shown}.` : `Nothing new came from ${remote.shown}.`;
  return [
    ...(sections.length > 0 ? sections : [noNews]),
    ...(projects.length === 0 ? ['No project is named, so nothing was sent. Name one with --project.'] : []),
    ...(otherProjects.length > 0 ? [`Not named, and so left on the remote: ${otherProjects.join(', ')}.`] : []),
  ].join('\n');
}

function section(heading: string, rows: readonly string[][], limit = Number.POSITIVE_INFINITY): string[] {
  if (rows.length === 0) return [];
  const rest = rows.length > limit ? [`  and ${withCommas(rows.length - limit)} more, which --json lists`] : [];
  const shown = rows.slice(0, limit).map((row) => row.map(oneLine));
  return [heading, table(shown, '  '), ...rest];
}

function rowOf({ kind, project, id, title }: Item): string[] {
  return [kind, project, id, ellipsize(title, MAX_TITLE_LENGTH)];
}

function arrivalRow(item: Received): string[] {
  return [...rowOf(item), `${item.outcome}, from ${item.from}`];
}

function divergedRow(item: Received): string[] {
  return [...rowOf(item), `beside ${item.sentId}, from ${item.from}`];
}

function failureRow({ kind, project, id, message }: Failure): string[] {
  return [kind, project, id, message];
}
