// The order of events. It follows `seq`, but for a turn that an upgrade put into the middle of a conversation.
import type { NumberedTurn } from '../store/timeline.ts';

const TICK = 1 / 1024;

export function momentOf({ seq, follows }: NumberedTurn, previous: number): number {
  return Math.max(follows ?? seq, previous + TICK);
}

/** The moment of one step of a command line, which is before that of the next turn. */
export function momentWithin(start: number, step: number, steps: number): number {
  return start + (TICK * step) / steps;
}
