import { type ByteSource, readRange } from '../files/byte-source.ts';
import { corrupt } from '../seal/seal.ts';
import { EMPTY_LEDGER, followsFrom, type LedgerEnd, type LedgerRecord, statedHash } from './chain.ts';
import { checkTailIsUnfinishedAppend, MAX_RECORD_BYTES, openLedger, parseRecord, verifyLedger } from './reader.ts';

const NEWLINE = 10;
const FIRST_READ_BYTES = 1 << 14;

/**
 * The committed records from the last to the first, at a cost that follows how many are taken. The head vouches for
 * the last, and each record for the one before it.
 */
export function* readNewestFirst<Content>(file: string, end: LedgerEnd): Generator<LedgerRecord<Content>> {
  checkTailIsUnfinishedAppend(file, end);
  if (end.records === 0) return;
  const source = openLedger(file);
  try {
    let expected = end.hash;
    const lines = linesBackwards(source, end.bytes);
    for (let line = lines.next().value; line; ) {
      const before = lines.next().value;
      const previous = before ? statedHash(before) : EMPTY_LEDGER.hash;
      if (line.at(-1) !== NEWLINE || followsFrom(previous, line.subarray(0, -1)) !== expected) {
        // Only a reading from the start can say which record it is.
        verifyLedger(file, end);
        throw corrupt(file, 'it changed while it was read');
      }
      yield parseRecord<Content>(line);
      [line, expected] = [before, previous];
    }
  } finally {
    source.close();
  }
}

/** Each with its newline. */
function* linesBackwards(source: ByteSource, end: number): Generator<Buffer, undefined> {
  let unread = end;
  let held: Buffer = Buffer.alloc(0);
  while (unread > 0 || held.length > 0) {
    const start = held.subarray(0, -1).lastIndexOf(NEWLINE) + 1;
    if (start > 0 || unread === 0 || held.length > MAX_RECORD_BYTES) {
      yield held.subarray(start);
      held = held.subarray(0, start);
    } else {
      const from = Math.max(0, unread - Math.max(FIRST_READ_BYTES, held.length));
      held = Buffer.concat([readRange(source, from, unread), held]);
      unread = from;
    }
  }
}
