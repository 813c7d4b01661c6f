// A salvaged timeline marks each of its own gaps, so that they are still known if the manifest is lost. This file sums
// up the marks.

import type { Loss } from '../../lib/ledger/loss.ts';
import { countInRanges, describeRanges, rangesInclude, type SeqRange, toRanges } from '../../lib/ledger/ranges.ts';

/** `missing` stands in for a lost turn, and `end` for any that may have followed the last. */
export type DamageMark = 'missing' | 'unproven' | 'end';

export interface TimelineLoss extends Loss {
  /** False where all of it concerns abandoned turns. */
  readonly isInConversation: boolean;
}

/** `marks` is in `seq` order. `undefined` where nothing is lost. */
export function lossOf(marks: ReadonlyMap<number, DamageMark>, live: readonly SeqRange[]): TimelineLoss | undefined {
  const marked = (wanted: DamageMark): number[] => [...marks.keys()].filter((seq) => marks.get(seq) === wanted);
  const isLive = (seq: number): boolean => rangesInclude(live, seq);
  const [missing, unproven] = [toRanges(marked('missing')), toRanges(marked('unproven'))];
  const isEndUnknown = marked('end').some(isLive);
  if (missing.length + unproven.length === 0 && !isEndUnknown) return undefined;
  return { missing, unproven, isEndUnknown, isInConversation: [...marks.keys()].some(isLive) };
}

export function lossNotice(loss: TimelineLoss): string {
  return `This handoff was damaged, and is incomplete: ${describeLoss(loss)}.`;
}

/** `turns 5-7 are missing; turn 8 is unproven`. */
export function describeLoss({ missing, unproven, isEndUnknown, isInConversation }: TimelineLoss): string {
  const noun = isInConversation ? 'turn' : 'abandoned turn';
  const are = (ranges: readonly SeqRange[], state: string): string | false =>
    ranges.length > 0 &&
    `${countInRanges(ranges) === 1 ? `${noun} ${describeRanges(ranges)} is` : `${noun}s ${describeRanges(ranges)} are`} ${state}`;
  return [are(missing, 'missing'), are(unproven, 'unproven'), isEndUnknown && 'later turns may be missing']
    .filter(Boolean)
    .join('; ');
}
