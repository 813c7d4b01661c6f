import type { HarnessChoice } from '../../harnesses/choice.ts';
import { t } from '../text/language.ts';
import { h } from './dom.ts';
import { type Choices, field, select, setChoices, typedIn } from './fields.ts';

interface ChosenRoute {
  readonly harness?: string;
  readonly model?: string;
  readonly effort?: string;
}

/** A harness, with the model and the effort that it starts out with when it is chosen. */
type Option = HarnessChoice & { readonly model?: string | null; readonly effort?: string | null };

interface RouteFields {
  readonly element: HTMLElement;
  chosen(): ChosenRoute;
}

/** Harness, model and effort. The last two follow what the harness takes. `others` come before the harnesses. */
export function routeFields(options: readonly Option[], initial: ChosenRoute, others: Choices = []): RouteFields {
  const named = options.map(
    ({ name, title, canLaunch, installed }) =>
      [name, installed || !canLaunch ? title : t.route.missing(title)] as const,
  );
  const harness = select([...others, ...named], initial.harness ?? '', { name: 'harness' });
  const model = h('input', { name: 'model', spellcheck: 'false', autocomplete: 'off', maxlength: 200 });
  const effort = h('select', { name: 'effort' });

  const chosenOption = (): Option | undefined => options.find(({ name }) => name === harness.value);
  const follow = (values: Pick<Option, 'model' | 'effort'>): void => {
    const { modelForm = 'none', efforts = [] } = chosenOption() ?? {};
    model.disabled = modelForm === 'none';
    model.value = values.model ?? '';
    model.placeholder = modelForm === 'provider/model' ? modelForm : t.route.itsOwn;
    effort.disabled = efforts.length === 0;
    setChoices(effort, [['', t.route.itsOwn], ...efforts.map((name) => [name, name] as const)], values.effort ?? '');
  };
  follow(initial);
  harness.onchange = () => follow(chosenOption() ?? {});

  const fields = [field(t.route.harness, harness), field(t.route.model, model), field(t.route.effort, effort)];
  return {
    element: h('div', { class: 'route-fields' }, fields),
    chosen: () => ({ harness: typedIn(harness), model: typedIn(model), effort: typedIn(effort) }),
  };
}
