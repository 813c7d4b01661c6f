const MAX_RANGES_NAMED = 8;

/** First and last, both included. A list of them is in order and has no overlap. */
export type SeqRange = readonly [number, number];

/** From numbers in rising order. */
export function toRanges(seqs: Iterable<number>): SeqRange[] {
  const ranges: [number, number][] = [];
  for (const seq of seqs) {
    const last = ranges.at(-1);
    if (last && last[1] === seq - 1) last[1] = seq;
    else ranges.push([seq, seq]);
  }
  return ranges;
}

/** The numbers that are in any of the lists, which need be in no order. */
export function mergeRanges(...lists: (readonly SeqRange[])[]): SeqRange[] {
  const merged: [number, number][] = [];
  for (const [first, last] of lists.flat().sort(([one], [other]) => one - other)) {
    const previous = merged.at(-1);
    if (previous && first <= previous[1] + 1) previous[1] = Math.max(previous[1], last);
    else merged.push([first, last]);
  }
  return merged;
}

export function rangesInclude(ranges: readonly SeqRange[], seq: number): boolean {
  return firstStartNotBehind(ranges, seq) <= seq;
}

export function rangesOverlap(ranges: readonly SeqRange[], others: readonly SeqRange[]): boolean {
  return others.some(([first, last]) => firstStartNotBehind(ranges, first) <= last);
}

/** The start of the first range that ends at `seq` or later. */
function firstStartNotBehind(ranges: readonly SeqRange[], seq: number): number {
  let [low, high] = [0, ranges.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((ranges[middle]?.[1] ?? 0) < seq) low = middle + 1;
    else high = middle;
  }
  return ranges[low]?.[0] ?? Number.POSITIVE_INFINITY;
}

export function subtractRanges(ranges: readonly SeqRange[], removed: readonly SeqRange[]): SeqRange[] {
  const remaining: SeqRange[] = [];
  for (const [first, last] of ranges) {
    let from = first;
    for (const [gapFirst, gapLast] of removed) {
      if (gapLast < from || gapFirst > last) continue;
      if (gapFirst > from) remaining.push([from, gapFirst - 1]);
      from = gapLast + 1;
    }
    if (from <= last) remaining.push([from, last]);
  }
  return remaining;
}

export function countInRanges(ranges: readonly SeqRange[]): number {
  return ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
}

/** `5, 9-12 and 40`. Past the first few ranges, the rest are counted. */
export function describeRanges(ranges: readonly SeqRange[]): string {
  const named = ranges
    .slice(0, MAX_RANGES_NAMED)
    .map(([first, last]) => (first === last ? `${first}` : `${first}-${last}`));
  const rest = countInRanges(ranges.slice(MAX_RANGES_NAMED));
  const parts = rest > 0 ? [...named, `${rest} more`] : named;
  return parts.length > 1 ? `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}` : parts.join('');
}
