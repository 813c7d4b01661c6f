import type { CheckResult } from '../../../review/model/events.ts';
import type { ReviewView } from '../../../review/report/view.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { card, fold } from '../ui/parts.ts';

export function criteriaCard({ criteria, verdict, findings }: ReviewView): Child {
  const rows = criteria.map(({ id, text }) => {
    const evidence = verdict?.criteriaVerified.find((verified) => verified.id === id)?.evidence;
    const against = findings.filter(({ criterion, status }) => criterion === id && status === 'open');
    const [mark, remark] =
      against.length > 0
        ? (['failed', t.reviews.unmet(against.map((finding) => finding.id).join(', '))] as const)
        : ([evidence ? 'passed' : 'pending', evidence ?? t.reviews.unverified] as const);
    const words = h('div', { class: 'grow' }, h('p', {}, text), h('p', { class: 'muted' }, remark));
    return h('div', { class: 'item marked' }, icon(mark), words, h('span', { class: 'mono muted' }, id));
  });
  return card(t.reviews.criteria, rows.length > 0 ? rows : h('p', { class: 'item muted' }, t.reviews.noCriteria));
}

export function checkList(checks: readonly CheckResult[]): Child {
  if (checks.length === 0) return h('p', { class: 'item muted' }, t.reviews.noChecks);
  return checks.map(({ command, passed, outcome, durationMs, output }, index) => {
    const summary = [
      icon(passed ? 'passed' : 'failed'),
      h('span', { class: 'mono grow' }, command),
      h('span', { class: 'muted' }, `${outcome} · ${t.seconds(durationMs / 1000)}`),
    ];
    return fold(`check ${index}`, summary, h('pre', { class: 'sheet', tabindex: 0 }, output || t.reviews.noOutput));
  });
}
