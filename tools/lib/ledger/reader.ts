import { unlessMissing } from '../errors/errors.ts';
import { type ByteSource, chunksOf, observed, openFile } from '../files/byte-source.ts';
import { corrupt, LINE_ENDINGS_DIFFER } from '../seal/seal.ts';
import { linesOf } from '../text/lines.ts';
import { EMPTY_LEDGER, followsFrom, type LedgerEnd, type LedgerRecord, seqOf } from './chain.ts';

/** Far above any record that we write; it only keeps a damaged file from filling the memory. */
export const MAX_RECORD_BYTES = 256 << 20;
const CARRIAGE_RETURN = 13;

/** The committed records, each checked against the chain. Throws `corrupt` at the first bad one. */
export function* readLedger<Content>(file: string, end: LedgerEnd): Generator<LedgerRecord<Content>> {
  for (const line of checkedLines(file, end)) yield parseRecord<Content>(line);
}

/** The same check without parsing. `onRead` sees every committed byte of the file, in order. */
export function verifyLedger(file: string, end: LedgerEnd, onRead?: (bytes: Buffer) => void): void {
  const lines = checkedLines(file, end, onRead);
  while (!lines.next().done);
}

export function parseRecord<Content>(line: Buffer): LedgerRecord<Content> {
  return JSON.parse(line.toString());
}

/** Each committed line, valid until the next, for callers that parse only some. */
export function* checkedLines(file: string, end: LedgerEnd, onRead?: (bytes: Buffer) => void): Generator<Buffer> {
  if (end.records === 0) return;
  const source = openLedger(file);
  try {
    let { hash, records } = EMPTY_LEDGER;
    for (const { bytes, terminated } of linesOf(observed(chunksOf(source, 0, end.bytes), onRead), MAX_RECORD_BYTES)) {
      const next = bytes && terminated ? followsFrom(hash, bytes) : undefined;
      if (!bytes || !next) throw corrupt(file, describeBadLine(records + 1, hash, bytes), records + 1);
      hash = next;
      records = seqOf(bytes);
      yield bytes;
    }
    if (records < end.records) throw corrupt(file, `record ${records + 1} of ${end.records} is missing`, records + 1);
    if (hash !== end.hash) throw corrupt(file, `record ${records} is not the one that was sealed`, records);
  } finally {
    source.close();
  }
}

/** Checks that whatever follows the committed end could be an append that was cut off: records of this very chain. */
export function checkTailIsUnfinishedAppend(file: string, end: LedgerEnd): void {
  const source = end.records === 0 ? unlessMissing(() => openFile(file)) : openLedger(file);
  if (!source) return;
  try {
    if (source.size < end.bytes) throw corrupt(file, 'it is shorter than when it was sealed');
    let { hash, records } = end;
    for (const { bytes, terminated } of linesOf(chunksOf(source, end.bytes), MAX_RECORD_BYTES)) {
      const opening = `{"seq":${++records},`;
      const next = bytes && (terminated ? followsFrom(hash, bytes) : startsLike(bytes, opening) && hash);
      if (!next) throw corrupt(file, `record ${records} was added after the seal`, records);
      hash = next;
    }
  } finally {
    source.close();
  }
}

function startsLike(bytes: Buffer, opening: string): boolean {
  return opening.startsWith(bytes.toString('latin1', 0, opening.length));
}

export function openLedger(file: string): ByteSource {
  const source = unlessMissing(() => openFile(file));
  if (!source) throw corrupt(file, 'it is missing');
  return source;
}

function describeBadLine(record: number, previous: string, line: Buffer | undefined): string {
  const converted = line?.at(-1) === CARRIAGE_RETURN && followsFrom(previous, line.subarray(0, -1));
  return converted ? `at record ${record} ${LINE_ENDINGS_DIFFER}` : `record ${record} does not match its hash`;
}
