import { count } from '../lib/text/wording.ts';
import type { Item } from './exchange.ts';

/** `3 handoffs and 1 review`. */
export function countItems(items: readonly Pick<Item, 'kind'>[]): string {
  const counts = (['handoff', 'review'] as const).flatMap((kind) => {
    const amount = items.filter((item) => item.kind === kind).length;
    return amount > 0 ? count(amount, kind) : [];
  });
  return counts.join(' and ');
}
