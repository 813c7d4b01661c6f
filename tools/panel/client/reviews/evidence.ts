import type { CheckResult } from '../../../review/model/events.ts';
import type { ReviewView } from '../../../review/report/view.ts';
import { t } from '../text/language.ts';
import { commandBox } from '../ui/copy.ts';
import { type Child, h } from '../ui/dom.ts';
import { icon } from '../ui/icons.ts';
import { card, fold } from '../ui/parts.ts';

const NOT_RUN = 'not run: ';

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
  return checks.map((check, index) => {
    const { command, passed, outcome, durationMs, output } = check;
    const wasRun = !outcome.startsWith(NOT_RUN);
    const summary = [
      icon(passed ? 'passed' : 'failed'),
      h('span', { class: 'mono grow' }, command),
      h('span', { class: 'muted outcome' }, wasRun ? `${outcome} · ${t.seconds(durationMs / 1000)}` : t.checks.notRun),
    ];
    const content = wasRun ? h('pre', { class: 'sheet', tabindex: 0 }, output || t.reviews.noOutput) : whyNotRun(check);
    return fold(`check ${index} ${wasRun}`, summary, content, { open: !wasRun });
  });
}

/** The policy gives its reason, and under it, indented, each command that would approve the check. */
function whyNotRun({ outcome }: CheckResult): Child {
  const [reason, ...approvals] = outcome.slice(NOT_RUN.length).split(/\n {2}(?=handoff |\(cd )/);
  return h(
    'div',
    { class: 'finding-body' },
    h('p', { class: 'said' }, reason),
    approvals.map(commandBox),
    h('p', { class: 'muted' }, approvals.length > 0 ? t.checks.onceApproved : t.checks.useAnother),
  );
}
