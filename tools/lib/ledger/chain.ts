// A record is one line: {"seq":N,…,"hash":"<hex>"}. Its hash is the SHA-256 of the previous record's hash, in hex,
// followed by the line's own bytes up to that <hex>. N rises, by one unless records were pruned or lost.
import { sha256 } from '../seal/sha256.ts';

const COMMA = 44;

export const HASH_LENGTH = 64;
export const HASH_OPENING = ',"hash":"';
export const HASH_CLOSING = '"}';

/** Where a ledger ends. Kept in a sealed head, it commits every record up to here. */
export interface LedgerEnd {
  /** The last `seq`. */
  readonly records: number;
  readonly bytes: number;
  readonly hash: string;
}

export const EMPTY_LEDGER: LedgerEnd = { records: 0, bytes: 0, hash: '0'.repeat(HASH_LENGTH) };

export type LedgerRecord<Content> = Content & { readonly seq: number; readonly hash: string };

let scratch = Buffer.allocUnsafe(1 << 12);

export function chainHash(previous: string, covered: Buffer): string {
  const size = HASH_LENGTH + covered.length;
  if (size > scratch.length) scratch = Buffer.allocUnsafe(size * 2);
  scratch.write(previous, 'latin1');
  scratch.set(covered, HASH_LENGTH);
  return sha256(scratch.subarray(0, size));
}

/** The hash that a line, with its newline, gives as its own. */
export function statedHash(line: Buffer): string {
  const end = line.length - `${HASH_CLOSING}\n`.length;
  return line.toString('latin1', Math.max(0, end - HASH_LENGTH), end);
}

/** The `seq` of a line whose hash holds. */
export function seqOf(line: Buffer): number {
  return Number(line.toString('latin1', '{"seq":'.length, line.indexOf(COMMA)));
}

/** The line's hash if it follows from `previous`, else `undefined`. */
export function followsFrom(previous: string, line: Buffer): string | undefined {
  const hashStart = line.length - HASH_CLOSING.length - HASH_LENGTH;
  if (hashStart <= 0) return undefined;
  const hash = chainHash(previous, line.subarray(0, hashStart));
  return line.toString('latin1', hashStart) === hash + HASH_CLOSING ? hash : undefined;
}
