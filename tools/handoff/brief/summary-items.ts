import type { Payload, UserWords } from '../payload.ts';
import { shortenSummary } from '../prose/summary.ts';
import { type Item, quoteItem } from './item.ts';
import { requestsAfter, requestsAgo } from './words-in-order.ts';

export function summaryItems({ summary }: Payload, words: readonly UserWords[]): Item[] {
  if (!summary) return [];
  const { seq, text } = summary;
  const label = `#${seq}${requestsAgo(requestsAfter(words, seq))}:`;
  return [quoteItem({ section: 'summary', noun: 'summary', seq, quotes: 'other' }, label, text, shortenSummary)];
}
