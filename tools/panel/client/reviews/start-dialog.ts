import type { ShownSettings } from '../../settings.ts';
import { call } from '../api.ts';
import { goTo, linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Dialog, openDialog, showForm, showMessage } from '../ui/dialog.ts';
import { fill, h } from '../ui/dom.ts';
import { type Choices, checkbox, field, typedIn } from '../ui/fields.ts';
import { errorNotice, loadingState, notice, warningsNotice } from '../ui/parts.ts';
import { routeFields } from '../ui/route-fields.ts';

export async function openStartDialog(onStarted: () => void): Promise<void> {
  const dialog = openDialog(t.start.title);
  fill(dialog.body, loadingState());
  try {
    showStartForm(dialog, await call('GET /api/settings', {}), onStarted);
  } catch (error) {
    fill(dialog.body, h('div', { class: 'stack' }, errorNotice(error)));
  }
}

function showStartForm(dialog: Dialog, { harnesses, reviewer }: ShownSettings, onStarted: () => void): void {
  const [goal, focus, isNew] = [h('input', { name: 'goal' }), h('input', { name: 'focus' }), h('input')];
  const base = h('input', { name: 'base', class: 'mono', spellcheck: 'false', placeholder: t.start.defaultBase });
  const criteria = h('textarea', { name: 'criteria', rows: 3 });
  const checks = h('textarea', { name: 'checks', rows: 2, class: 'mono', spellcheck: 'false' });
  const route = routeFields(harnesses, {}, withoutHarness(reviewer.harness));

  const submit = async (): Promise<void> => {
    const request = {
      goal: typedIn(goal),
      focus: typedIn(focus),
      criteria: linesIn(criteria),
      checks: linesIn(checks),
      base: typedIn(base),
      reviewer: route.chosen(),
      isNew: isNew.checked,
    };
    const { id, reused, warnings } = await call('POST /api/review/start', request, dialog.closed);
    dialog.close();
    goTo(linkTo('reviews', id));
    onStarted();
    if (!reused && warnings.length === 0) return;
    showMessage(t.start.title, [reused && notice('info', t.start.reused(id)), warningsNotice(warnings)]);
  };
  const fields = [
    field(t.reviews.goal, goal, t.start.goalHint),
    field(t.reviews.criteria, criteria, t.start.criteriaHint),
    field(t.reviews.checks, checks, t.start.checksHint),
    h('div', { class: 'columns' }, field(t.reviews.focus, focus), field(t.reviews.base, base)),
    h('fieldset', {}, h('legend', { class: 'eyebrow' }, t.reviews.reviewer), route.element),
    checkbox(t.start.isNew, isNew),
  ];
  showForm(dialog, { draft: 'start', fields, submitLabel: t.start.submit, submit });
}

function withoutHarness(configured: string | undefined): Choices {
  if (configured === undefined) return [['', t.route.noReviewer]];
  return [
    ['', t.start.asSet(configured)],
    ['none', t.route.noReviewer],
  ];
}

function linesIn({ value }: HTMLTextAreaElement): string[] {
  return value.split('\n').filter((line) => line.trim() !== '');
}
