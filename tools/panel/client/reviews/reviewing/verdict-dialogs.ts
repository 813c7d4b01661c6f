import type { FindingInput } from '../../../../review/model/events.ts';
import { placeOf } from '../../../../review/model/wording.ts';
import { call, objection } from '../../api.ts';
import { goTo, linkTo } from '../../place.ts';
import { t } from '../../text/language.ts';
import { type Dialog, openDialog, showForm, showMessage } from '../../ui/dialog.ts';
import { type Child, h } from '../../ui/dom.ts';
import { demanded, field, typedIn } from '../../ui/fields.ts';
import { notice } from '../../ui/parts.ts';
import { reopenBox, severityBadge } from '../findings.ts';
import type { Desk } from './desk.ts';

export function openPassDialog(desk: Desk, reviewer: string): void {
  const { id, round, criteria, checks, findings } = desk.review;
  const title = t.reviewing.passRound(round);
  const failing = checks.filter(({ passed }) => !passed).map(({ command }) => command);
  const unsent = desk.findings.length + desk.reopened.length;
  if (failing.length > 0 || unsent > 0) {
    showMessage(title, [
      failing.length > 0 && notice('warn', t.reviewing.blockedByChecks, failing.join('\n')),
      unsent > 0 && notice('warn', t.reviewing.blockedByFindings(unsent), t.reviewing.blockedByFindingsHint),
    ]);
    return;
  }

  const dialog = openDialog(title);
  const proofs = criteria.map((criterion) => ({ criterion, input: h('textarea', { name: criterion.id, rows: 2 }) }));
  const notes = notesInput();
  const submit = async (): Promise<void> => {
    const verified = proofs.map(({ criterion, input }) => ({
      criterion: criterion.id,
      evidence: demanded(input, t.reviewing.noEvidence(criterion.id)),
    }));
    const written = criteria.length > 0 ? demanded(notes, t.reviewing.noNotes) : typedIn(notes);
    await call('POST /api/review/pass', { id, reviewer, round, notes: written, verified });
    finish(desk, dialog);
  };
  const addressed = findings.filter(({ status }) => status === 'addressed').length;
  const fields = [
    proofs.map(({ criterion, input }) => field(`${criterion.id} ${criterion.text}`, input, t.reviewing.evidenceHint)),
    field(t.reviews.notes, notes, t.reviewing.notesHint),
    addressed > 0 && notice('info', t.reviewing.verifies(addressed)),
  ];
  showForm(dialog, { draft: `pass ${id} ${round}`, fields, submitLabel: title, submit });
}

export function openFailDialog(desk: Desk, reviewer: string): void {
  const { id, round, findings: earlier } = desk.review;
  const title = t.reviewing.failRound(round);
  const dialog = openDialog(title);
  const findings = desk.findings.map(({ finding }) => finding);
  const notes = notesInput();
  const submit = async (): Promise<void> => {
    const reopen = desk.reopened;
    if (findings.length + reopen.length === 0) throw objection(t.reviewing.noFindings);
    await call('POST /api/review/fail', { id, reviewer, round, notes: typedIn(notes), findings, reopen });
    finish(desk, dialog);
  };
  const reopenable = earlier.filter((one) => one.status === 'addressed' || desk.reopened.includes(one.id));
  const fields = [
    field(t.reviews.notes, notes, t.reviewing.notesHint),
    findings.map((finding) => summaryOf(finding)),
    reopenable.map((finding) => summaryOf(finding, reopenBox(desk, finding.id))),
  ];
  showForm(dialog, { draft: `fail ${id} ${round}`, fields, submitLabel: title, submit });
}

function summaryOf(finding: FindingInput, tool?: Child): Child {
  const words = h('span', { class: 'grow clipped', title: finding.actual }, finding.actual);
  return h(
    'div',
    { class: 'line' },
    severityBadge(finding),
    words,
    h('span', { class: 'mono muted' }, placeOf(finding)),
    tool,
  );
}

function notesInput(): HTMLTextAreaElement {
  return h('textarea', { name: 'notes', rows: 3 });
}

function finish(desk: Desk, dialog: Dialog): void {
  dialog.close();
  goTo(linkTo('reviews', desk.review.id));
  desk.clear();
  desk.refresh();
}
