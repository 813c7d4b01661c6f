import { isInk, wordsOf } from './compare.ts';
import { type DiffLine, kindOf } from './line.ts';

/** How many added lines are tried as the new version of a removed one. */
const LOOK_AHEAD = 24;
/** The share of two lines that must be the same for one to count as an edit of the other. */
const MIN_LIKENESS = 0.5;
/** The same for a number of lines to count as the same text, wrapped anew. */
const MIN_REWRAP_LIKENESS = 0.8;

/** One row of a side-by-side diff. An unchanged line is on both sides. */
export interface Pair<Line> {
  readonly before?: Line;
  readonly after?: Line;
  /** The two are alike enough for their changed words to be worth marking. */
  readonly isEdit?: boolean;
}

export function pairUp<Line extends DiffLine>(lines: readonly Line[]): Pair<Line>[] {
  const blocks: Pair<Line>[][] = [];
  let [removed, added]: [Line[], Line[]] = [[], []];
  for (const line of lines) {
    if (kindOf(line) === 'removed') removed.push(line);
    else if (kindOf(line) === 'added') added.push(line);
    else {
      blocks.push(matchEdits(removed, added), [{ before: line, after: line }]);
      [removed, added] = [[], []];
    }
  }
  return [...blocks, matchEdits(removed, added)].flat();
}

/** One call spread over several lines, say: compared line by line, nearly all of it would seem changed. */
export function isRewrapped(removed: readonly DiffLine[], added: readonly DiffLine[]): boolean {
  if (removed.length === added.length || removed.length === 0 || added.length === 0) return false;
  return likeness(removed.flatMap(wordsIn).sort(), added.flatMap(wordsIn).sort()) >= MIN_REWRAP_LIKENESS;
}

/** Each removed line gets the most similar of the next added ones. Those in between stand side by side as they come. */
function matchEdits<Line extends DiffLine>(removed: readonly Line[], added: readonly Line[]): Pair<Line>[] {
  if (removed.length === 0 || added.length === 0) return abreast(removed, added);
  const [olds, news] = [removed.map(wordsIn), added.map(wordsIn)];
  const pairs: Pair<Line>[][] = [];
  let [oldsDone, newsDone] = [0, 0];
  for (const [left, words] of olds.entries()) {
    const scores = news.slice(newsDone, newsDone + LOOK_AHEAD).map((other) => likeness(words, other));
    const best = Math.max(...scores);
    const right = newsDone + scores.indexOf(best);
    const isWantedMore = (): boolean =>
      olds.slice(left + 1, left + LOOK_AHEAD).some((later) => likeness(later, news[right] ?? []) > best);
    if (best < MIN_LIKENESS || (best < 1 && isWantedMore())) continue;
    const edit = { before: removed[left], after: added[right], isEdit: true };
    pairs.push(abreast(removed.slice(oldsDone, left), added.slice(newsDone, right)), [edit]);
    [oldsDone, newsDone] = [left + 1, right + 1];
  }
  return [...pairs, abreast(removed.slice(oldsDone), added.slice(newsDone))].flat();
}

function abreast<Line>(removed: readonly Line[], added: readonly Line[]): Pair<Line>[] {
  const length = Math.max(removed.length, added.length);
  return Array.from({ length }, (_, index) => ({ before: removed[index], after: added[index] }));
}

function wordsIn({ text }: DiffLine): string[] {
  return wordsOf(text).filter(isInk).sort();
}

/** From 0 to 1. Both lists are sorted. */
function likeness(olds: readonly string[], news: readonly string[]): number {
  let shared = 0;
  for (let [left, right] = [0, 0]; left < olds.length && right < news.length; ) {
    const [one = '', other = ''] = [olds[left], news[right]];
    if (one === other) shared++;
    if (one <= other) left++;
    if (one >= other) right++;
  }
  return (2 * shared) / (olds.length + news.length || 1);
}
