import type { Hash } from 'node:crypto';
import { EMPTY_LEDGER } from '../../lib/ledger/chain.ts';
import { LedgerWriter } from '../../lib/ledger/writer.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import { stagedFile } from '../store/intent.ts';
import { TIMELINE, type TimelineState } from '../store/manifest.ts';

export interface OpenTimeline {
  readonly file: string;
  readonly state: TimelineState;
  /** A running hash of the file, to which later records can be added. */
  readonly hash: Hash;
}

/** Writes a whole timeline beside the present one, which the commit then replaces. */
export function stageTimeline(
  folder: string,
  write: (writer: LedgerWriter) => TimelineState,
  keepAlive: () => void,
): OpenTimeline {
  const file = stagedFile(folder, TIMELINE);
  const hash = startSha256();
  const writer = new LedgerWriter(file, EMPTY_LEDGER, (bytes) => {
    hash.update(bytes);
    keepAlive();
  });
  try {
    return { file, hash, state: write(writer) };
  } finally {
    writer.close();
  }
}
