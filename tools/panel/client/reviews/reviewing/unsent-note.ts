import { placeOf } from '../../../../review/model/wording.ts';
import { t } from '../../text/language.ts';
import { type Child, h } from '../../ui/dom.ts';
import { badge, button } from '../../ui/parts.ts';
import { findingFacts, SEVERITY_TONES, severityBadge } from '../findings.ts';
import type { Desk, UnsentFinding } from './desk.ts';
import { openFindingDialog } from './finding-form.ts';

export function unsentNote(desk: Desk, { key, round, finding }: UnsentFinding): HTMLElement {
  const tool = (label: string, act: () => void): Child =>
    button(label, act, { class: 'button small', 'data-key': `${key} ${label}` });
  const heading = [
    severityBadge(finding),
    badge(t.reviewing.unsent),
    round !== desk.review.round && h('span', {}, t.reviews.round(round)),
    h('span', { class: 'mono grow' }, placeOf(finding), finding.criterion && ` ${finding.criterion}`),
    tool(t.reviewing.edit, () => openFindingDialog(desk, finding, key)),
    tool(t.reviewing.remove, () => desk.remove(key)),
  ];
  return h(
    'article',
    { class: `finding unsent ${SEVERITY_TONES[finding.severity]}` },
    h('div', { class: 'meta' }, heading),
    findingFacts(finding),
  );
}
