import type { ChainEntry } from '../../handoffs/chain.ts';
import { linkTo } from '../place.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { card } from '../ui/parts.ts';

export function chainCard(chain: readonly ChainEntry[]): Child {
  return chain.length > 1 && card(t.chain.title, h('ol', { class: 'chain' }, chain.map(step)));
}

function step({ id, harness, distance, stored }: ChainEntry): Child {
  const isThis = distance === 0;
  const name =
    stored && !isThis ? h('a', { href: linkTo('handoffs', stored.reference) }, stored.title) : (stored?.title ?? id);
  const relation = isThis ? t.chain.thisOne : t.chain.distance(distance);
  return h(
    'li',
    { 'aria-current': isThis && 'step' },
    h('span', { class: 'grow clipped' }, name),
    h(
      'span',
      { class: 'meta' },
      !stored && h('em', {}, t.chain.notStored),
      h('span', {}, harness),
      h('span', {}, relation),
    ),
  );
}
