import fs from 'node:fs';
import path from 'node:path';
import { makePrivateFolder, renameIntoPlace, syncFolder } from '../../../lib/files/atomic-write.ts';
import { scratchPath } from '../../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../../lib/handoff-root.ts';
import type { LedgerEnd } from '../../../lib/ledger/chain.ts';
import { commitRecords, readHead, readRecords, type SealedLedger } from '../../../lib/ledger/sealed-ledger.ts';
import { corrupt, withCure } from '../../../lib/seal/seal.ts';
import type { RelayEvent, Started, TimedEvent } from './events.ts';
import { applyEvent, type RelayState, stateAtStart } from './state.ts';

const RELAYS = 'relays';

/** A relay's records and what they come to. Whoever commits holds the relay's locks. */
export class Journal {
  readonly state: RelayState;
  readonly folder: string;
  #end: LedgerEnd;

  private constructor(folder: string, state: RelayState, end: LedgerEnd) {
    this.folder = folder;
    this.state = state;
    this.#end = end;
  }

  /** The folder appears with its first record, or not at all. */
  static create(home: Home, id: string, started: Started): Journal {
    const parent = makeStoreFolder(home, RELAYS);
    const staging = scratchPath(parent, id);
    try {
      makePrivateFolder(staging);
      commitRecords(ledgerIn(staging), undefined, [timed(started)]);
      renameIntoPlace(staging, relayFolder(home, id));
      syncFolder(parent);
    } finally {
      fs.rmSync(staging, { recursive: true, force: true });
    }
    return Journal.open(home, id);
  }

  /** Checks every record. Damage is `corrupt`, and names its cure. */
  static open(home: Home, id: string): Journal {
    const folder = relayFolder(home, id);
    const ledger = ledgerIn(folder);
    try {
      const head = readHead(ledger);
      if (!head) throw corrupt(ledger.headFile, 'it is missing');
      const [first, ...events] = readRecords<TimedEvent>(ledger, head.ledger);
      if (first?.type !== 'started') throw corrupt(ledger.recordsFile, 'it does not open with the start of a relay');
      const state = stateAtStart(id, first);
      for (const event of events) applyEvent(state, event);
      return new Journal(folder, state, head.ledger);
    } catch (error) {
      throw withCure(error, () => relayRepairCommand(id));
    }
  }

  commit(event: RelayEvent): void {
    const record = timed(event);
    this.#end = commitRecords(ledgerIn(this.folder), this.#end, [record]);
    applyEvent(this.state, record);
  }
}

export function relaysFolder({ root }: Home): string {
  return path.join(root, RELAYS);
}

export function relayFolder(home: Home, id: string): string {
  return path.join(relaysFolder(home), id);
}

export function ledgerIn(folder: string): SealedLedger {
  return {
    format: 'handoff-kit.relay',
    version: 1,
    recordsFile: path.join(folder, 'journal.jsonl'),
    headFile: path.join(folder, 'head.json'),
  };
}

export function timed(event: RelayEvent): TimedEvent {
  return { at: new Date().toISOString(), ...event };
}

export function relayRepairCommand(id: string): string {
  return `handoff relay --repair ${id}`;
}
