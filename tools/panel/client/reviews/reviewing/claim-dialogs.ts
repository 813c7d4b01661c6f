// The dialogs for claiming a round and for waiving a finding. Both ask for the reviewer's name.
import type { Finding } from '../../../../review/model/review.ts';
import { call } from '../../api.ts';
import { prefer, preferred } from '../../preferences.ts';
import { t } from '../../text/language.ts';
import { openDialog, showForm } from '../../ui/dialog.ts';
import { h } from '../../ui/dom.ts';
import { checkbox, demanded, field } from '../../ui/fields.ts';
import { notice } from '../../ui/parts.ts';
import type { Desk } from './desk.ts';

export function openClaimDialog(desk: Desk): void {
  const { id, claim, round } = desk.review;
  const dialog = openDialog(t.reviewing.claimTitle(round));
  const [name, takeOver] = [nameInput(desk), h('input')];
  const submit = async (): Promise<void> => {
    const request = { id, reviewer: demanded(name, t.reviewing.noName), takesOver: takeOver.checked };
    const { reviewer } = await call('POST /api/review/claim', request);
    dialog.close();
    prefer('reviewer', reviewer);
    desk.setReviewer(reviewer);
    desk.refresh();
  };
  const fields = [
    field(t.reviewing.name, name, t.reviewing.nameHint),
    claim && notice('warn', t.reviewing.claimedBy(claim.reviewer), checkbox(t.reviewing.takeOver, takeOver)),
  ];
  showForm(dialog, { draft: `claim ${id}`, fields, submitLabel: t.reviewing.claimSubmit, submit });
}

export function openWaiveDialog(desk: Desk, finding: Finding): void {
  const { id } = desk.review;
  const dialog = openDialog(`${t.reviewing.waive} ${finding.id}`);
  const [note, name] = [h('textarea', { name: 'note', rows: 2 }), nameInput(desk)];
  const submit = async (): Promise<void> => {
    const written = { note: demanded(note, t.reviewing.noWaiver), reviewer: demanded(name, t.reviewing.noName) };
    await call('POST /api/review/waive', { id, finding: finding.id, ...written });
    dialog.close();
    prefer('reviewer', written.reviewer);
    desk.refresh();
  };
  const fields = [
    h('p', { class: 'sheet said' }, finding.actual),
    field(t.reviewing.waiver, note, t.reviewing.waiverHint),
    field(t.reviewing.name, name, t.reviewing.nameHint),
  ];
  showForm(dialog, { draft: `waive ${id} ${finding.id}`, fields, submitLabel: t.reviewing.waive, submit });
}

function nameInput({ reviewer }: Desk): HTMLInputElement {
  return h('input', { name: 'reviewer', maxlength: 200, value: reviewer ?? preferred('reviewer') });
}
