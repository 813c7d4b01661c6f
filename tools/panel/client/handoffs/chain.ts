import type { ChainEntry } from '../../handoffs/chain.ts';
import type { ShownRelay } from '../../handoffs/relays.ts';
import { t } from '../text/language.ts';
import { type Child, h } from '../ui/dom.ts';
import { card } from '../ui/parts.ts';
import { relativeTime } from '../ui/time.ts';
import { linkToHandoff } from './address.ts';

/** Left out where one relay's legs already show all of it. */
export function chainCard(chain: readonly ChainEntry[], relays: readonly ShownRelay[]): Child {
  const [root] = chain;
  const isOneRelay = relays.some(({ legs }) => chain.every(({ id }) => legs.some(({ handoff }) => handoff === id)));
  return root && chain.length > 1 && !isOneRelay && card(t.chain.title, branchFrom(root, chain));
}

/** Steps follow one another down a line until one was continued twice. Each continuation then begins a line of its own. */
function branchFrom(first: ChainEntry, chain: readonly ChainEntry[]): Child {
  const steps: Child[] = [];
  let next = [first];
  for (let [only] = next; only && next.length === 1; [only] = next) {
    const { id } = only;
    steps.push(step(only));
    next = chain.filter(({ parent }) => parent === id);
  }
  const branches = next.map((entry) => h('li', { class: 'branch' }, branchFrom(entry, chain)));
  return h('ol', { class: 'chain' }, steps, branches);
}

function step({ id, harness, distance, stored }: ChainEntry): Child {
  const isThis = distance === 0;
  const name =
    stored && !isThis ? h('a', { href: linkToHandoff(stored.reference) }, stored.title) : (stored?.title ?? id);
  const relation = distance === null ? t.relay.otherBranch : t.chain.distance(distance);
  return h(
    'li',
    { class: 'step', 'aria-current': isThis && 'step' },
    h('span', { class: 'grow clipped' }, name),
    h(
      'span',
      { class: 'meta' },
      h('span', {}, harness),
      stored ? relativeTime(stored.activeAt) : h('em', {}, t.chain.notStored),
      h('span', {}, isThis ? t.chain.thisOne : relation),
    ),
  );
}
