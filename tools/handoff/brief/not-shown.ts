import { inlineCode } from '../../lib/text/markdown.ts';
import { count } from '../../lib/text/wording.ts';
import type { Payload } from '../payload.ts';
import { type Item, REPLY_NOUN, USER_NOUN } from './item.ts';
import { DEFAULT_BRIEF_BYTES } from './limits.ts';
import type { Allocation } from './page.ts';

const PLURALS: Readonly<Record<string, string>> = {
  search: 'searches',
  summary: 'summaries',
  'file read': 'files read',
};

export interface Cuts {
  readonly items: readonly Item[];
  readonly shown: Allocation;
  /** What the payload itself has lost. */
  readonly omitted: Partial<Payload['omitted']>;
  /** `handoff show ID`. */
  readonly show: string;
  /** The most turns or ranges that one hint may list. */
  readonly maxListed: number;
}

/** Counts every cut, and gives the command that prints what was cut. */
export function notShown({ items, shown, omitted, show, maxListed }: Cuts): string {
  const isCut = (item: Item): boolean => !shown.get(item)?.whole;
  const userWords = items.filter(({ quotes }) => quotes === 'user');
  const otherWords = items.filter((item) => item.quotes === 'other' && isCut(item));
  const listed = items.filter((item) => item.quotes === undefined && isCut(item));
  const sectionsOf = (cut: readonly Item[]): string =>
    `--section ${[...new Set(cut.map(({ section }) => section))].join(',')}`;
  const lostWords = (omitted.prompts ?? 0) + (omitted.otherUserWords ?? 0);
  const hints = [
    [
      tally(userWords.filter(isCut), shown, { [USER_NOUN]: lostWords }),
      lostWords > 0 ? '--user' : `--user --turns ${runsOfCuts(userWords, isCut, maxListed)}`,
    ],
    [
      tally(otherWords, shown),
      otherWords.length > maxListed ? sectionsOf(otherWords) : `--turns ${seqsOf(otherWords).join(',')}`,
    ],
    [tally(listed, shown), sectionsOf(listed)],
    [tally([], shown, { [`older ${REPLY_NOUN}`]: omitted.findings }), '--talk'],
    [
      tally([], shown, {
        'older check': omitted.checks,
        'further edit': omitted.filesChanged,
        'older git event': omitted.milestones,
      }),
      '--tools',
    ],
  ];
  return hints.flatMap(([what, option]) => (what ? `- ${what}: ${inlineCode(`${show} ${option}`)}` : [])).join('\n');
}

/** A shorter count of the cuts, for a brief so small that the full hints would crowd out its content. */
export function notShownInShort({ items, shown, show }: Cuts): string {
  const cut = items.filter((item) => !shown.get(item)?.whole).length;
  return cut === 0
    ? ''
    : `- ${count(cut, 'item')} omitted or shortened: ${inlineCode(`${show} --max-bytes ${DEFAULT_BRIEF_BYTES}`)}`;
}

function seqsOf(items: readonly Item[]): number[] {
  return [...new Set(items.map(({ seq }) => seq))].sort((one, other) => one - other);
}

/** `3,9..40`. Where that would be too long, the runs with the fewest messages between them are joined. */
function runsOfCuts(items: readonly Item[], isCut: (item: Item) => boolean, maxListed: number): string {
  const inOrder = [...items].sort((one, other) => one.seq - other.seq);
  const places = inOrder.flatMap((item, place) => (isCut(item) ? place : []));
  const gaps = places
    .map((place, index) => ({ index, size: place - (places[index - 1] ?? place) - 1 }))
    .filter(({ size }) => size > 0);
  const breaks = gaps
    .sort((one, other) => other.size - one.size)
    .slice(0, maxListed - 1)
    .map(({ index }) => index);
  const starts = [0, ...breaks.sort((one, other) => one - other)];
  const seqAt = (index: number): number | undefined => inOrder[places[index] ?? 0]?.seq;
  return starts
    .map((start, run) => [seqAt(start), seqAt((starts[run + 1] ?? places.length) - 1)])
    .map(([first, last]) => (first === last ? first : `${first}..${last}`))
    .join(',');
}

function tally(
  items: readonly Item[],
  shown: Allocation,
  alsoLeftOut: Readonly<Record<string, number | undefined>> = {},
): string {
  const leftOut = new Map(Object.entries(alsoLeftOut));
  const shortened = new Map<string, number | undefined>();
  for (const item of items) {
    const counts = shown.has(item) ? shortened : leftOut;
    counts.set(item.noun, (counts.get(item.noun) ?? 0) + 1);
  }
  const phrase = (counts: typeof leftOut, fate: string): string[] => {
    const amounts = [...counts].flatMap(([noun, amount]) => (amount ? count(amount, noun, PLURALS[noun]) : []));
    return amounts.length > 0 ? [`${amounts.join(', ')} ${fate}`] : [];
  };
  return [...phrase(leftOut, 'omitted'), ...phrase(shortened, 'shortened')].join('; ');
}
