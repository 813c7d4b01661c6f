import { type ByteSource, chunksOf } from '../files/byte-source.ts';
import { linesOf } from '../text/lines.ts';
import { HASH_CLOSING, HASH_LENGTH, HASH_OPENING } from './chain.ts';
import { MAX_RECORD_BYTES } from './reader.ts';

const RECORD_OPENING = '{"seq":';
const NUMBERED = /^\{"seq":([1-9]\d{0,8}),/;
const LONGEST_NUMBERING = 17;
const HASH_TO_END = HASH_LENGTH + HASH_CLOSING.length;
const HEX_HASH = /^[0-9a-f]{64}$/;

/** A stretch of a damaged ledger that may be a record. */
export interface Piece {
  readonly offset: number;
  /** The bytes that its hash would cover, valid until the next piece. */
  readonly covered: Buffer;
  /** What it says of itself, as far as that is legible. */
  readonly seq: number | undefined;
  readonly statedHash: string | undefined;
}

/** Cuts at the records' own marks as well as at newlines, since damage can join lines or put bytes between them. */
export function* piecesOf(source: ByteSource): Generator<Piece> {
  let lineStart = 0;
  for (const { bytes, size } of linesOf(chunksOf(source), MAX_RECORD_BYTES)) {
    for (let start = 0; bytes && start < bytes.length; ) {
      const end = nextOpening(bytes, start);
      yield toPiece(bytes.subarray(start, end), lineStart + start);
      start = end;
    }
    lineStart += size;
  }
}

/** An object inside a record may begin with `seq` too. It stands where only a value can: after `":`, `[` or `,`. */
function nextOpening(line: Buffer, start: number): number {
  for (let at = line.indexOf(RECORD_OPENING, start + 1); at > 0; at = line.indexOf(RECORD_OPENING, at + 1)) {
    const before = line.toString('latin1', Math.max(start, at - HASH_TO_END - HASH_OPENING.length - 1), at);
    if (before.startsWith(HASH_OPENING) || !/(?:":|[[,])$/.test(before)) return at;
  }
  return line.length;
}

function toPiece(bytes: Buffer, offset: number): Piece {
  const opening = bytes.lastIndexOf(HASH_OPENING);
  const hashStart = opening < 0 ? Math.max(0, bytes.length - HASH_TO_END) : opening + HASH_OPENING.length;
  const hash = bytes.toString('latin1', hashStart, hashStart + HASH_LENGTH);
  const seq = NUMBERED.exec(bytes.toString('latin1', 0, LONGEST_NUMBERING))?.[1];
  return {
    offset,
    covered: bytes.subarray(0, hashStart),
    seq: seq === undefined ? undefined : Number(seq),
    statedHash: HEX_HASH.test(hash) ? hash : undefined,
  };
}
