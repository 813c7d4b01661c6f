import { call } from '../api.ts';
import { t } from '../text/language.ts';
import { copyButton } from '../ui/copy.ts';
import { actionButton, showMessage } from '../ui/dialog.ts';
import { type Child, h } from '../ui/dom.ts';
import { button } from '../ui/parts.ts';
import type { Desk } from './reviewing/desk.ts';
import { openRevisionDialog } from './revision-dialog.ts';

/** The buttons that the server allows now. The step that usually comes next stands out. */
export function reviewActions(desk: Desk): Child {
  const { review, allowed, run } = desk.shown;
  const onChange = (): void => desk.refresh();
  const { id } = review;
  const labels = t.reviews.actions;
  const simple = (action: 'run' | 'complete' | 'close' | 'reopen', isPrimary: boolean): Child =>
    allowed[action] &&
    actionButton(labels[action], () => call(`POST /api/review/${action}`, { id }).then(onChange), isPrimary);
  const sendFeedback = async (): Promise<void> => {
    showFeedback((await call('POST /api/review/feedback', { id })).message);
    onChange();
  };

  const needsRevision = review.status === 'needs_revision';
  const isFeedbackNext = needsRevision && review.link === 'feedback_ready';
  const revisionStyle = { class: needsRevision && !isFeedbackNext ? 'button primary' : 'button', 'data-key': 'revise' };
  return [
    simple('complete', true),
    // A claim may be that of a reviewer that was killed, so it does not hide the button.
    run?.state !== 'running' && desk.reviewer === undefined && simple('run', !review.claim),
    allowed.feedback && actionButton(labels.feedback, sendFeedback, isFeedbackNext),
    allowed.revision && button(labels.revision, () => openRevisionDialog(desk), revisionStyle),
    simple('close', false),
    simple('reopen', true),
  ];
}

function showFeedback(message: string): void {
  const text = h('pre', { class: 'sheet', tabindex: 0 }, message);
  const hint = h('p', { class: 'grow' }, t.reviews.feedbackHint);
  showMessage(t.reviews.feedbackTitle, [h('div', { class: 'line' }, hint, copyButton(text)), text]);
}
