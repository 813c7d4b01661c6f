import type { FindingInput, Severity } from '../../../review/model/events.ts';
import type { Finding, FindingStatus } from '../../../review/model/review.ts';
import { expectationOf, placeOf } from '../../../review/model/wording.ts';
import type { Step } from '../../reviews/exchange.ts';
import { linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { checkbox } from '../ui/fields.ts';
import { badge, button, card, facts, fold, type Tone } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { openWaiveDialog } from './reviewing/claim-dialogs.ts';
import type { Desk } from './reviewing/desk.ts';

export const SEVERITY_TONES: Readonly<Record<Severity, Tone>> = {
  blocker: 'bad',
  major: 'warn',
  minor: 'info',
  nit: 'neutral',
};
const STATUS_TONES: Readonly<Record<FindingStatus, Tone>> = {
  open: 'bad',
  addressed: 'info',
  verified: 'good',
  waived: 'neutral',
};

/** The open ones come first. Those that await an answer or a verdict are unfolded. */
export function findingsCard(desk: Desk): Child {
  const { id, findings } = desk.review;
  if (findings.length === 0) return undefined;
  const open = findings.filter(({ status }) => status === 'open');
  const rows = [...open, ...findings.filter(({ status }) => status !== 'open')].map((finding) => {
    const href = linkTo('reviews', id, { changes: 'all', finding: finding.id });
    const place = finding.file && h('a', { class: 'mono', href, 'data-key': `${finding.id} place` }, placeOf(finding));
    const summary = [
      severityBadge(finding),
      h('span', { class: 'grow clipped' }, finding.actual),
      findingStatus(finding),
    ];
    const content = h(
      'div',
      { class: 'finding-body' },
      h('div', { class: 'meta' }, place, origin(finding)),
      findingFacts(finding),
      exchange(desk, finding),
      tools(desk, finding),
    );
    const isPending = finding.status === 'open' || (finding.status === 'addressed' && desk.shown.allowed.verdict);
    return fold(`${finding.id} ${finding.status}`, summary, content, { open: isPending });
  });
  const tally = h('span', { class: 'muted' }, t.findings.tally(open.length, findings.length));
  return card([t.findings.title, tally], rows);
}

/** A finding on its own: beside its line, or above the answer to it. */
export function findingNote(desk: Desk, finding: Finding, { offersTools = true } = {}): HTMLElement {
  const { id, file, severity } = finding;
  const place = file && h('span', { class: 'mono' }, placeOf(finding));
  return h(
    'article',
    { class: `finding ${SEVERITY_TONES[severity]}`, 'data-finding': id, 'data-key': `note ${id}`, tabindex: -1 },
    h('div', { class: 'meta' }, severityBadge(finding), findingStatus(finding), place, origin(finding)),
    findingFacts(finding),
    exchange(desk, finding),
    offersTools && tools(desk, finding),
  );
}

export function findingFacts(finding: FindingInput): Child {
  const { actual, fix, evidence } = finding;
  const expected = expectationOf(finding);
  return facts([
    [t.findings.expected, expected],
    [expected ? t.findings.actual : t.findings.issue, actual],
    [t.findings.fix, fix],
    [t.findings.evidence, evidence],
  ]);
}

export function reopenBox(desk: Desk, id: string): Child {
  const box = h('input', { checked: desk.reopened.includes(id), 'data-key': `reopen ${id}` });
  box.onchange = () => desk.setReopened(id, box.checked);
  return checkbox(t.reviewing.reopen, box);
}

export function severityBadge({ severity }: FindingInput): Child {
  return badge(t.findings.severities[severity], SEVERITY_TONES[severity]);
}

function exchange({ shown }: Desk, { id }: Finding): Child {
  const item = ({ kind, actor, round, at, text }: Step): Child => {
    const heading = [
      h('strong', {}, t.findings.steps[kind](actor)),
      h('span', {}, t.reviews.round(round)),
      relativeTime(at),
    ];
    return h('li', {}, h('div', { class: 'meta' }, heading), text && h('p', { class: 'said' }, text));
  };
  return h('ol', { class: 'exchange' }, shown.exchange.filter(({ finding }) => finding === id).map(item));
}

function tools(desk: Desk, finding: Finding): Child {
  const { id } = finding;
  const reopen = desk.reviewer !== undefined && desk.canReopen(id) && reopenBox(desk, id);
  const waive =
    desk.shown.waivable.includes(id) &&
    button(t.reviewing.waive, () => openWaiveDialog(desk, finding), {
      class: 'button small',
      'data-key': `waive ${id}`,
    });
  return (reopen || waive) && h('div', { class: 'line' }, reopen, waive);
}

function origin({ id, criterion, timesRaised }: Finding): Child {
  return [
    h('span', { class: 'mono' }, id),
    criterion && h('span', { class: 'mono' }, criterion),
    timesRaised > 1 && h('span', {}, t.findings.raised(timesRaised)),
  ];
}

function findingStatus({ status }: Finding): Child {
  return h('span', { class: `state ${STATUS_TONES[status]}` }, t.findings.statuses[status]);
}
