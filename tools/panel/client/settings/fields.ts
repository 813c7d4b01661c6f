import type { Limit, SettingsChange, ShownSettings } from '../../settings.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { checkbox, field, typedIn } from '../ui/fields.ts';
import { card } from '../ui/parts.ts';
import { routeFields } from '../ui/route-fields.ts';

interface SettingsFields {
  readonly content: Child;
  /** Only what was changed, so that an untouched setting goes on following its default, or another writer. */
  changes(): SettingsChange;
}

export function settingsFields({ reviewer, readOnlyReviewer, limits, harnesses }: ShownSettings): SettingsFields {
  const route = routeFields(harnesses, reviewer, [['', t.route.noReviewer]]);
  const preset = h('textarea', { name: 'preset', rows: 3 }, reviewer.preset);
  const readOnly = h('input', { name: 'readOnly', checked: readOnlyReviewer });
  const numbers = limits.map((limit) => ({ limit, input: limitInput(limit) }));

  const values = (): SettingsChange => ({
    'reviewer.harness': route.chosen().harness ?? null,
    'reviewer.model': route.chosen().model ?? null,
    'reviewer.effort': route.chosen().effort ?? null,
    'reviewer.preset': typedIn(preset) ?? null,
    readOnlyReviewer: readOnly.checked,
    ...Object.fromEntries(numbers.map(({ limit, input }) => [limit.name, input.value ? input.valueAsNumber : null])),
  });
  const reviewerFields = [
    route.element,
    field(t.settings.preset, preset, t.settings.presetHint),
    checkbox(t.settings.readOnly, readOnly),
  ];
  const limitFields = numbers.map(({ limit, input }) => field(t.settings.limits[limit.name], input, hintFor(limit)));
  const initial = new Map(Object.entries(values()));
  return {
    content: [
      card(t.reviews.reviewer, h('div', { class: 'stack' }, reviewerFields)),
      card(t.settings.limitsTitle, h('div', { class: 'stack' }, h('div', { class: 'columns' }, limitFields))),
    ],
    changes: () => Object.fromEntries(Object.entries(values()).filter(([name, value]) => initial.get(name) !== value)),
  };
}

function limitInput({ name, value, minimum, maximum, default: usual }: Limit): HTMLInputElement {
  return h('input', { name, type: 'number', value: value ?? usual, min: minimum, max: maximum, placeholder: usual });
}

function hintFor({ minimum = 0, maximum = 0, default: usual, projectValue }: Limit): string {
  const range = t.settings.range(minimum, maximum, usual);
  return projectValue === null ? range : `${range} ${t.settings.overridden(projectValue)}`;
}
