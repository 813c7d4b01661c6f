// Which of a review's events were written on another machine. This record never travels.
import path from 'node:path';
import { readSealed, type StoredFormat, unlessCorrupt, writeSealed } from '../../lib/seal/seal.ts';
import type { ReviewEvent } from '../model/events.ts';

const FORMAT: StoredFormat = { format: 'handoff-kit.review-arrival', version: 1 };
const ARRIVAL = 'arrival.json';

export interface ReviewArrival {
  /** The name that the first sender gave. Nothing proves it. */
  readonly from: string;
  readonly project: string;
  /** The hashes of the events that arrived. Their numbers would not do, as a crash or a repair can change those. */
  readonly events: readonly string[];
}

/** `undefined` where nothing has arrived. No permission rests on this file, so a damaged one counts as missing. */
export function readReviewArrival(folder: string): ReviewArrival | undefined {
  return unlessCorrupt(() => readSealed<ReviewArrival>(path.join(folder, ARRIVAL), FORMAT));
}

export function writeReviewArrival(folder: string, arrival: ReviewArrival): void {
  writeSealed(path.join(folder, ARRIVAL), FORMAT, arrival);
}

export function hasArrived(arrival: ReviewArrival | undefined, hash: string): boolean {
  return arrival?.events.includes(hash) ?? false;
}

/** Another machine's processes, sessions and file times mean nothing here, or mean something else. */
export function withoutLocalHandles(event: ReviewEvent): ReviewEvent {
  switch (event.type) {
    case 'started':
    case 'revised':
      return { ...event, submission: { ...event.submission, signature: undefined, isFromElsewhere: true } };
    case 'delivered':
      return { ...event, process: undefined };
    case 'answered':
      return { ...event, session: undefined };
    default:
      return event;
  }
}
