// <root>/sync/machine                   the name of this machine's folder on every remote
// <root>/sync/<remote>/mirror/          the remote's branch
// <root>/sync/<remote>/state.json       how far the last sync got. It is written after the work that it tells of
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../lib/errors/errors.ts';
import { writeFileAtomic } from '../lib/files/atomic-write.ts';
import { type Home, makeStoreFolder } from '../lib/handoff-root.ts';
import { nodeCrypto } from '../lib/process/slow-builtins.ts';
import { readSealed, type StoredFormat, unlessCorrupt, writeSealed } from '../lib/seal/seal.ts';
import { sha256 } from '../lib/seal/sha256.ts';

const SYNC = 'sync';
const STATE = 'state.json';
const FORMAT: StoredFormat = { format: 'handoff-kit.sync-state', version: 1 };
const MACHINE_NAME = /^[0-9a-f]{16}$/;

export interface State {
  /** For each shelf, the tree that has been dealt with. */
  readonly seen: Map<string, string>;
  /** For each entry of this machine, which revision it holds. */
  readonly sent: Map<string, string>;
  /** The entries to try again. */
  readonly refused: Set<string>;
}

interface StoredState {
  readonly seen: Record<string, string>;
  readonly sent: Record<string, string>;
  readonly refused: string[];
}

export function syncLock(home: Home): string {
  return path.join(makeStoreFolder(home, SYNC), 'lock');
}

/** Named by a hash alone, as an address may hold a password. */
export function remoteFolder(home: Home, address: string): string {
  return makeStoreFolder(home, SYNC, sha256(address).slice(0, 16));
}

export function machineNameFile({ root }: Home): string {
  return path.join(root, SYNC, 'machine');
}

/** Random, so that it says nothing about the machine. The caller holds the lock. */
export function machineName(home: Home): string {
  const known = unlessMissing(() => fs.readFileSync(machineNameFile(home), 'latin1').trim());
  if (known && MACHINE_NAME.test(known)) return known;
  const name = nodeCrypto().randomBytes(8).toString('hex');
  writeFileAtomic(machineNameFile(home), `${name}\n`);
  return name;
}

/** A state that is missing or damaged only costs time: everything is then looked at again. */
export function readState(folder: string): State {
  const stored = unlessCorrupt(() => readSealed<StoredState>(path.join(folder, STATE), FORMAT));
  const { seen = {}, sent = {}, refused = [] } = stored ?? {};
  return { seen: new Map(Object.entries(seen)), sent: new Map(Object.entries(sent)), refused: new Set(refused) };
}

export function writeState(folder: string, { seen, sent, refused }: State): void {
  const stored: StoredState = { seen: Object.fromEntries(seen), sent: Object.fromEntries(sent), refused: [...refused] };
  writeSealed(path.join(folder, STATE), FORMAT, stored);
}
