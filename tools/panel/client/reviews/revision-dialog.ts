import { call } from '../api.ts';
import { t } from '../text/language.ts';
import { openDialog, showForm, showMessage } from '../ui/dialog.ts';
import { h } from '../ui/dom.ts';
import { checkbox, demanded, field } from '../ui/fields.ts';
import { notice, warningsNotice } from '../ui/parts.ts';
import { findingNote } from './findings.ts';
import type { Desk } from './reviewing/desk.ts';

export function openRevisionDialog(desk: Desk): void {
  const { review, needsForce, otherBranch } = desk.shown;
  const title = t.reviews.actions.revision;
  const dialog = openDialog(title);
  const open = review.findings.filter(({ status }) => status === 'open');
  const answers = open.map((finding) => ({ finding, note: h('textarea', { name: finding.id, rows: 2 }) }));
  const [force, takeBranch] = [h('input'), h('input')];

  const submit = async (): Promise<void> => {
    const resolutions = answers.map(({ finding, note }) => ({
      finding: finding.id,
      note: demanded(note, t.revision.unanswered),
    }));
    const request = {
      id: review.id,
      resolutions,
      force: force.checked,
      otherBranch: takeBranch.checked,
    };
    const { warnings } = await call('POST /api/review/revision', request, dialog.closed);
    dialog.close();
    desk.refresh();
    if (warnings.length > 0) showMessage(title, warningsNotice(warnings));
  };
  const fields = [
    h('p', { class: 'muted' }, t.revision.hint),
    answers.map(({ finding, note }) => [
      findingNote(desk, finding, { offersTools: false }),
      field(t.revision.answerTo(finding.id), note),
    ]),
    otherBranch && notice('warn', t.revision.otherBranch(otherBranch.to), checkbox(t.revision.takeBranch, takeBranch)),
    needsForce && notice('warn', t.reviews.atLimit(review.maxRounds), checkbox(t.revision.force, force)),
  ];
  showForm(dialog, {
    draft: `revision ${review.id} ${review.round}`,
    fields,
    submitLabel: t.revision.submit(review.round + 1),
    submit,
  });
}
