import type { DiffLine, Span } from './line.ts';

/** Past this many comparisons, all between the common start and the common end counts as changed. */
const MAX_COMPARISONS = { lines: 1_000_000, words: 100_000 };
/** Chinese and Japanese have no spaces, so each character is a word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}\p{N}_])+|\s+|./gsu;

/** Which items of each list are outside their longest common subsequence. */
interface Difference {
  readonly removed: boolean[];
  readonly added: boolean[];
}

/** The diff of two texts, such as the two sides of an edit. Their lines count from 1. */
export function linesBetween(before: string, after: string): DiffLine[] {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/));
  const [olds, news] = [linesOf(before), linesOf(after)];
  const { removed, added } = differenceOf(olds, news, MAX_COMPARISONS.lines);
  const lines: DiffLine[] = [];
  for (let [left, right] = [0, 0]; left < olds.length || right < news.length; ) {
    if (removed[left]) lines.push({ text: olds[left] ?? '', oldLine: ++left });
    else if (added[right]) lines.push({ text: news[right] ?? '', newLine: ++right });
    else lines.push({ text: news[right] ?? '', oldLine: ++left, newLine: ++right });
  }
  return lines;
}

/** The words in which two versions of a line differ. */
export function changedWords(before: string, after: string): [before: Span[], after: Span[]] {
  const [olds, news] = [wordsOf(before), wordsOf(after)];
  const { removed, added } = differenceOf(olds, news, MAX_COMPARISONS.words);
  return [spansOf(olds, removed), spansOf(news, added)];
}

/** The same for lines that were wrapped anew, where spaces and line breaks do not count. */
export function changedWordsAcross(before: readonly string[], after: readonly string[]): [Span[][], Span[][]] {
  const [olds, news] = [before.map(wordsOf), after.map(wordsOf)];
  const { removed, added } = differenceOf(olds.flat().filter(isInk), news.flat().filter(isInk), MAX_COMPARISONS.words);
  const spread = (lines: string[][], isChanged: boolean[]): Span[][] => {
    const flags = isChanged.values();
    return lines.map((words) =>
      spansOf(
        words,
        words.map((word) => isInk(word) && flags.next().value === true),
      ),
    );
  };
  return [spread(olds, removed), spread(news, added)];
}

export function isInk(word: string): boolean {
  return word.trim() !== '';
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? [];
}

/** Changed words with only a space between them make one span. */
function spansOf(words: readonly string[], isChanged: readonly boolean[]): Span[] {
  const spans: Span[] = [];
  let position = 0;
  for (const [index, word] of words.entries()) {
    const end = position + word.length;
    if (isChanged[index] || (word === ' ' && isChanged[index - 1] && isChanged[index + 1])) {
      const joined = spans.at(-1)?.end === position ? spans.pop() : undefined;
      spans.push({ start: joined?.start ?? position, end, kind: 'changed' });
    }
    position = end;
  }
  return spans;
}

function differenceOf(olds: readonly string[], news: readonly string[], maxComparisons: number): Difference {
  let [start, oldEnd, newEnd] = [0, olds.length, news.length];
  while (start < oldEnd && start < newEnd && olds[start] === news[start]) start++;
  while (start < oldEnd && start < newEnd && olds[oldEnd - 1] === news[newEnd - 1]) {
    oldEnd--;
    newEnd--;
  }
  const removed = olds.map((_, index) => index >= start && index < oldEnd);
  const added = news.map((_, index) => index >= start && index < newEnd);
  if ((oldEnd - start) * (newEnd - start) > maxComparisons) return { removed, added };
  for (const [left, right] of commonItems(olds.slice(start, oldEnd), news.slice(start, newEnd))) {
    removed[start + left] = false;
    added[start + right] = false;
  }
  return { removed, added };
}

function commonItems(olds: readonly string[], news: readonly string[]): [left: number, right: number][] {
  const width = news.length + 1;
  const lengths = new Uint16Array((olds.length + 1) * width);
  const longestFrom = (left: number, right: number): number => lengths[left * width + right] ?? 0;
  for (let left = olds.length - 1; left >= 0; left--) {
    for (let right = news.length - 1; right >= 0; right--) {
      lengths[left * width + right] =
        olds[left] === news[right]
          ? longestFrom(left + 1, right + 1) + 1
          : Math.max(longestFrom(left + 1, right), longestFrom(left, right + 1));
    }
  }
  const common: [number, number][] = [];
  for (let [left, right] = [0, 0]; left < olds.length && right < news.length; ) {
    if (olds[left] === news[right]) common.push([left++, right++]);
    else if (longestFrom(left + 1, right) >= longestFrom(left, right + 1)) left++;
    else right++;
  }
  return common;
}
