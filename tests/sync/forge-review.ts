import path from 'node:path';
import { replaceRecords } from '../../tools/lib/ledger/mend.ts';
import { readRecords } from '../../tools/lib/ledger/sealed-ledger.ts';
import { ledgerIn, readReviewHead } from '../../tools/review/store/read.ts';

/** Changes a review's events and seals them anew, as anyone can. */
export function forgeReview(folder: string, change: (events) => void) {
  const ledger = ledgerIn(path.resolve(folder));
  const head = readReviewHead(folder);
  const events = readRecords(ledger, head.ledger).map(({ seq: _, ...event }) => event);
  change(events);
  replaceRecords(ledger, events, { review: head.review });
}
