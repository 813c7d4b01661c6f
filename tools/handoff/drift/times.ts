import type { LeftBySession } from './drift.ts';

/** A file is written a moment before or after the turn that records it. */
const CLOCK_SLACK_MS = 1000;

/** Anything with a later time was not done by the session. */
export function endOf({ endedAt }: LeftBySession): number {
  return Date.parse(endedAt) + CLOCK_SLACK_MS;
}

/** `undefined` where the session recorded no times. */
export function startOf({ payload }: LeftBySession): number | undefined {
  return Date.parse(payload.startedAt ?? '') || undefined;
}
