import { call } from '../../api.ts';
import { linkTo } from '../../place.ts';
import { t } from '../../text/language.ts';
import { actionButton } from '../../ui/dialog.ts';
import { type Child, h } from '../../ui/dom.ts';
import { button, card, facts } from '../../ui/parts.ts';
import { openClaimDialog } from './claim-dialogs.ts';
import type { Desk } from './desk.ts';
import { openFindingDialog } from './finding-form.ts';
import { unsentNote } from './unsent-note.ts';
import { openFailDialog, openPassDialog } from './verdict-dialogs.ts';

/** The button that claims the round, and from then on the two that end it. */
export function verdictButtons(desk: Desk): Child {
  const { reviewer, review, shown } = desk;
  const styled = (key: string, isPrimary: boolean) => ({
    class: isPrimary ? 'button primary' : 'button',
    'data-key': key,
  });
  if (!shown.allowed.verdict) return undefined;
  if (reviewer === undefined) {
    return button(t.reviewing.claim, () => openClaimDialog(desk), styled('claim', !review.reviewer && !review.claim));
  }
  const unsent = desk.findings.length + desk.reopened.length;
  const canPass = unsent === 0 && review.checks.every(({ passed }) => passed);
  return [
    button(t.reviewing.pass, () => openPassDialog(desk, reviewer), styled('pass', canPass)),
    button(t.reviewing.fail(unsent), () => openFailDialog(desk, reviewer), styled('fail', !canPass)),
  ];
}

/** What the person has written. It also shows once the round has ended without it, so that nothing vanishes. */
export function deskCard(desk: Desk): Child {
  const { reviewer, findings } = desk;
  if (reviewer === undefined && findings.length === 0) return undefined;
  const notes = findings.map((unsent) => unsentNote(desk, unsent));
  const content =
    reviewer === undefined
      ? [h('p', { class: 'muted' }, t.reviewing.leftOver), notes]
      : [guide(desk), notes, tools(desk, reviewer)];
  return card([t.reviewing.title, h('span', { class: 'muted' }, reviewer)], h('div', { class: 'stack' }, content));
}

function guide({ review: { claim } }: Desk): Child {
  const copy = claim && facts([[t.reviewing.checkout, h('span', { class: 'mono' }, claim.checkout)]]);
  return [h('p', { class: 'muted' }, t.reviewing.hint), copy];
}

function tools(desk: Desk, reviewer: string): Child {
  const { id, claim } = desk.review;
  const release = async (): Promise<void> => {
    if (claim) await call('POST /api/review/release', { id, reviewer });
    desk.setReviewer(undefined);
    desk.refresh();
  };
  return h(
    'div',
    { class: 'actions' },
    h('a', { class: 'button', href: linkTo('reviews', id, { changes: 'all' }) }, t.reviewing.onLines),
    button(t.reviewing.onWholeChange, () => openFindingDialog(desk, {}), { 'data-key': 'whole change' }),
    actionButton(t.reviewing.release, release),
  );
}
