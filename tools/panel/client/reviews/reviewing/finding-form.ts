import type { FindingInput } from '../../../../review/model/events.ts';
import { MAX_FINDINGS, SEVERITIES } from '../../../../review/model/findings.ts';
import { expectationOf, NO_EXPECTATION, placeOf } from '../../../../review/model/wording.ts';
import { objection } from '../../api.ts';
import { t } from '../../text/language.ts';
import { draftForm, type FormOptions, openDialog, showForm } from '../../ui/dialog.ts';
import { h } from '../../ui/dom.ts';
import { dropDraft } from '../../ui/drafts.ts';
import { demanded, field, select, typedIn } from '../../ui/fields.ts';
import { button } from '../../ui/parts.ts';
import type { Desk } from './desk.ts';

const MAX_CHARS = 4_000;

/** Where a finding is, and whatever it starts out with. */
type Beginning = Partial<FindingInput>;

/** For a finding on the whole change or on a file, and for editing the unsent one with this key. */
export function openFindingDialog(desk: Desk, beginning: Beginning, key?: string): void {
  const dialog = openDialog(placeOf(beginning) ?? t.reviewing.onWholeChange);
  const draft = `finding ${desk.review.id} ${key ?? `on ${beginning.file}`}`;
  showForm(dialog, { draft, ...findingForm(desk, beginning, dialog.close, key) });
}

/** The form under a line. A file has one draft, so the words follow when another line is chosen. */
export function findingComposer(desk: Desk, beginning: Beginning, close: () => void): HTMLElement {
  const draft = `finding ${desk.review.id} in ${beginning.file}`;
  const discard = (): void => {
    dropDraft(draft);
    close();
  };
  const { fields, ...sending } = findingForm(desk, beginning, close);
  const place = h('p', { class: 'meta' }, h('span', { class: 'mono' }, placeOf(beginning)), t.reviewing.rangeHint);
  const form = draftForm({ draft, fields: [place, fields], ...sending }, button(t.reviewing.discard, discard));
  form.className = 'finding composer info';
  form.onkeydown = (event) => {
    if (event.key !== 'Escape' || event.isComposing) return;
    // Otherwise Escape would close the whole drawer.
    event.preventDefault();
    close();
  };
  return form;
}

function findingForm(desk: Desk, beginning: Beginning, close: () => void, key?: string): Omit<FormOptions, 'draft'> {
  const { file, line, endLine, expected: wanted = NO_EXPECTATION } = beginning;
  const text = (name: string, value: string | undefined, rows = 1): HTMLTextAreaElement =>
    h('textarea', { name, rows }, value);
  const [actual, expected] = [
    text('actual', beginning.actual, 3),
    text('expected', expectationOf({ expected: wanted })),
  ];
  const [fix, evidence] = [text('fix', beginning.fix), text('evidence', beginning.evidence)];
  const severities = SEVERITIES.map((name) => [name, t.findings.severities[name]] as const);
  const severity = select(severities, beginning.severity ?? 'major', { name: 'severity' });
  const criteria = desk.review.criteria.map(({ id, text }) => [id, `${id} ${text}`] as const);
  const criterion = select([['', '—'], ...criteria], beginning.criterion ?? '', { name: 'criterion' });

  const submit = async (): Promise<void> => {
    if (key === undefined && desk.findings.length >= MAX_FINDINGS) throw objection(t.reviewing.tooMany(MAX_FINDINGS));
    const tooLong = [actual, expected, fix, evidence].some(({ value }) => [...value.trim()].length > MAX_CHARS);
    if (tooLong) throw objection(t.continuation.tooLong(MAX_CHARS));
    const finding = {
      severity: SEVERITIES.find((name) => name === severity.value) ?? 'major',
      actual: demanded(actual, t.reviewing.noIssue),
      expected: typedIn(expected) ?? NO_EXPECTATION,
      fix: typedIn(fix),
      evidence: typedIn(evidence),
      criterion: typedIn(criterion),
    };
    close();
    desk.put({ ...finding, file, line, endLine }, key);
  };
  const choices = [
    field(t.reviewing.severity, severity),
    criteria.length > 0 && field(t.reviewing.criterion, criterion),
  ];
  const optional = [
    field(t.findings.expected, expected),
    field(t.findings.fix, fix),
    field(t.findings.evidence, evidence),
  ];
  const fields = [
    field(t.reviewing.issue, actual),
    h('div', { class: 'route-fields' }, choices),
    h('div', { class: 'route-fields' }, optional),
  ];
  return { fields, submitLabel: key === undefined ? t.reviewing.add : t.settings.save, submit };
}
