import fs from 'node:fs';
import path from 'node:path';
import type { Home } from '../../../lib/handoff-root.ts';
import { DAMAGED_FOLDER, keepAside } from '../../../lib/ledger/keep-aside.ts';
import { finishReplacement, replaceRecords, salvageSealedLedger } from '../../../lib/ledger/mend.ts';
import { mergeRanges, rangesInclude, type SeqRange } from '../../../lib/ledger/ranges.ts';
import { unlessCorrupt } from '../../../lib/seal/seal.ts';
import type { TimedEvent } from './events.ts';
import { Journal, ledgerIn, relayFolder, timed } from './journal.ts';
import { holdingRelay } from './locks.ts';

export interface RelayRepair {
  readonly id: string;
  /** Without its first record a relay has no folder, task or agents, and is `abandoned`. */
  readonly status: 'intact' | 'repaired' | 'abandoned';
  readonly lost: readonly SeqRange[];
  /** Where the damaged files are now. */
  readonly keptIn: string | null;
  /** The latest that the intact records name. */
  readonly handoff: string | null;
}

/** A record that cannot be proven is dropped too: it could name an agent or a right that the user never gave. */
export function repairRelay(home: Home, id: string): Promise<RelayRepair> {
  return holdingRelay(home, id, (): RelayRepair => {
    const folder = relayFolder(home, id);
    const ledger = ledgerIn(folder);
    finishReplacement(ledger);
    if (unlessCorrupt(() => Journal.open(home, id))) {
      return { id, status: 'intact', lost: [], keptIn: null, handoff: null };
    }
    const { missing, unproven, isEndUnknown, read } = salvageSealedLedger<TimedEvent>(ledger);
    const lost = mergeRanges(missing, unproven);
    const events = [...read()].flatMap(({ seq, ...event }) => (rangesInclude(lost, seq) ? [] : event));
    const sealings = events.flatMap((event) => (event.type === 'leg_ended' ? (event.result.handoff ?? []) : []));
    const handoff = sealings.findLast(({ worked }) => worked)?.id ?? null;

    const files = [ledger.headFile, ledger.recordsFile];
    const keptIn = keepAside(files, path.join(folder, DAMAGED_FOLDER));
    if (events[0]?.type === 'started') {
      replaceRecords(ledger, [...events, timed({ type: 'repaired', lost, isEndUnknown })]);
      return { id, status: 'repaired', lost, keptIn, handoff };
    }
    for (const file of files) fs.rmSync(file, { force: true });
    return { id, status: 'abandoned', lost, keptIn, handoff };
  });
}
