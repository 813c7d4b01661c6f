import { inlineCode } from '../../lib/markdown.ts';
import { count } from '../../lib/wording.ts';
import type { Payload } from '../payload.ts';
import type { Allocation } from './allocate.ts';
import type { Item } from './item.ts';
import { USER_NOUN } from './user-items.ts';
import { REPLY_NOUN } from './work-items.ts';

/** Counts every cut, and gives the command that prints what was cut. `show` is that command without its options. */
export function notShown(items: readonly Item[], shown: Allocation, { omitted }: Payload, show: string): string {
  const cut = items.filter((item) => !shown.get(item)?.whole);
  const isText = ({ noun }: Item): boolean => noun === REPLY_NOUN || noun === 'summary';
  const texts = cut.filter(isText);
  const seqs = texts.map(({ seq }) => seq);
  const lines = [
    [
      tally(
        cut.filter(({ noun }) => noun === USER_NOUN),
        shown,
        { [USER_NOUN]: omitted.prompts + omitted.otherUserWords },
      ),
      '--user',
    ],
    [
      tally(
        cut.filter((item) => item.noun !== USER_NOUN && !isText(item)),
        shown,
      ),
      '--json',
    ],
    [tally([], shown, { 'older check': omitted.checks, 'further edit': omitted.filesChanged }), '--tools'],
    [tally(texts, shown), `--turns ${Math.min(...seqs)}..${Math.max(...seqs)}`],
  ];
  return lines.flatMap(([what, option]) => (what ? `- ${what}: ${inlineCode(`${show} ${option}`)}` : [])).join('\n');
}

function tally(items: Item[], shown: Allocation, alsoLeftOut: Readonly<Record<string, number>> = {}): string {
  const leftOut = new Map(Object.entries(alsoLeftOut));
  const shortened = new Map<string, number>();
  for (const item of items) {
    const counts = shown.has(item) ? shortened : leftOut;
    counts.set(item.noun, (counts.get(item.noun) ?? 0) + 1);
  }
  const phrase = (counts: Map<string, number>, fate: string): string[] => {
    const amounts = [...counts].filter(([, amount]) => amount > 0).map(([noun, amount]) => count(amount, noun));
    return amounts.length > 0 ? [`${amounts.join(', ')} ${fate}`] : [];
  };
  return [...phrase(leftOut, 'omitted'), ...phrase(shortened, 'shortened')].join('; ');
}
