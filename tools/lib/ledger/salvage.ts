// Each record's hash covers the hash before it, which the line before states. So one bad record need not cost the rest.

import { groupBy } from '../collections/group-by.ts';
import { unlessMissing } from '../errors/errors.ts';
import { type ByteSource, openFile, readRange, withFile } from '../files/byte-source.ts';
import { tryParseJson } from '../json/json.ts';
import { chainHash, EMPTY_LEDGER, HASH_CLOSING, type LedgerEnd } from './chain.ts';
import type { Loss } from './loss.ts';
import { piecesOf } from './pieces.ts';
import { subtractRanges, toRanges } from './ranges.ts';

export interface Salvage<Content> extends Loss {
  /** The last `seq`, counting the missing. */
  readonly records: number;
  /** The intact and the unproven records in order, without their hashes. Each call reads the damaged file again. */
  read(): Generator<Content & { readonly seq: number }>;
}

/** Where a piece lies, and what is known of it. */
interface Candidate {
  readonly seq: number | undefined;
  readonly offset: number;
  readonly size: number;
  readonly statedHash: string | undefined;
  /** Its hash, once that is shown to follow from an earlier one. */
  provenHash: string | undefined;
}

/** Only reads. `end` is `undefined` where the head is lost. Records beyond a known end were never committed. */
export function salvageLedger<Content>(file: string, end: LedgerEnd | undefined): Salvage<Content> {
  const kept =
    unlessMissing(() => withFile(file, (source) => chooseRecords(source, end))) ?? new Map<number, Candidate>();
  const seqs = [...kept.keys()].sort((one, other) => one - other);
  const records = end?.records ?? seqs.at(-1) ?? 0;
  const unsealedFrom = end ? startOfUnsealedRun(kept, end) : Number.POSITIVE_INFINITY;
  return {
    records,
    missing: records === 0 ? [] : subtractRanges([[1, records]], toRanges(seqs)),
    unproven: toRanges(seqs.filter((seq) => seq >= unsealedFrom || !kept.get(seq)?.provenHash)),
    isEndUnknown: end === undefined,
    read: () =>
      readKept(
        file,
        seqs.flatMap((seq) => kept.get(seq) ?? []),
      ),
  };
}

function chooseRecords(source: ByteSource, end: LedgerEnd | undefined): Map<number, Candidate> {
  const candidates = followChain(source, end);
  const bySeq = groupBy(candidates, ({ seq }) => seq);
  const kept = new Map<number, Candidate>();
  for (const [index, candidate] of candidates.entries()) {
    const { seq, statedHash } = candidate;
    if (seq === undefined || seq > (end?.records ?? seq) || kept.get(seq)?.provenHash) continue;
    // Lines may have been moved, so the record before it need not be the line before it.
    const before = seq === 1 ? [EMPTY_LEDGER.hash] : (bySeq.get(seq - 1) ?? []).flatMap((one) => one.statedHash ?? []);
    if (!candidate.provenHash && before.some((hash) => chainHash(hash, bytesOf(source, candidate)) === statedHash)) {
      candidate.provenHash = statedHash;
    }
    const cannotBeChecked = before.length === 0 && seq < (candidates[index + 1]?.seq ?? Number.POSITIVE_INFINITY);
    if (candidate.provenHash || (cannotBeChecked && statedHash && tryParseJson(textOf(source, candidate))))
      kept.set(seq, candidate);
  }
  return kept;
}

/** Checks each piece against the one before it. One whose stated hash alone is damaged is proven by what follows it. */
function followChain(source: ByteSource, end: LedgerEnd | undefined): Candidate[] {
  const candidates: Candidate[] = [];
  let [stated, computed] = [EMPTY_LEDGER.hash, EMPTY_LEDGER.hash];
  for (const { seq, offset, covered, statedHash } of piecesOf(source)) {
    if (seq === undefined && statedHash === undefined) continue;
    let hash = chainHash(stated, covered);
    const previous = candidates.at(-1);
    if (previous && hash !== statedHash && chainHash(computed, covered) === statedHash) {
      previous.provenHash = computed;
      hash = statedHash;
    }
    const provenHash = hash === statedHash || hash === end?.hash ? hash : undefined;
    candidates.push({ seq, offset, size: covered.length, statedHash, provenHash });
    [stated, computed] = [statedHash ?? hash, hash];
  }
  return candidates;
}

/**
 * Records that chain correctly but do not end in the sealed hash were rewritten. Any of them may be where that began,
 * so this gives the first.
 */
function startOfUnsealedRun(kept: ReadonlyMap<number, Candidate>, end: LedgerEnd): number {
  const last = kept.get(end.records);
  if (!last?.provenHash || last.provenHash === end.hash) return Number.POSITIVE_INFINITY;
  let start = end.records;
  while (kept.get(start - 1)?.provenHash) start--;
  return start;
}

function* readKept<Content>(file: string, kept: readonly Candidate[]): Generator<Content> {
  if (kept.length === 0) return;
  const source = openFile(file);
  try {
    for (const candidate of kept) {
      const { hash: _, ...record } = JSON.parse(textOf(source, candidate));
      yield record as Content;
    }
  } finally {
    source.close();
  }
}

function textOf(source: ByteSource, candidate: Candidate): string {
  return bytesOf(source, candidate).toString() + HASH_CLOSING;
}

function bytesOf(source: ByteSource, { offset, size }: Candidate): Buffer {
  return readRange(source, offset, offset + size);
}
