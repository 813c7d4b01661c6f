// A handoff that was made elsewhere keeps its four files as they came. A fifth, which never travels, says whose it is.
import fs from 'node:fs';
import path from 'node:path';
import { readSealed, type StoredFormat, writeSealed } from '../../lib/seal/seal.ts';
import type { Manifest, Overrides } from './manifest.ts';

const ARRIVAL_FORMAT: StoredFormat = { format: 'handoff-kit.arrival', version: 1 };
export const ARRIVAL = 'arrival.json';

export interface Sender {
  /** The name that the sender gave. Nothing proves it. */
  readonly from: string;
  readonly via: 'import' | 'sync';
  /** The archive's name, or the remote. */
  readonly source: string;
}

/** The session's repository, there and here. */
export interface Placement {
  /** Its top folder on the sender's machine, spelled as on that system. */
  readonly theirTop: string;
  readonly top: string;
  /** What stands in for the session's folder. */
  readonly folder: string;
}

/** The sender's working tree when the handoff was exported. */
export interface SentWork {
  readonly head: string | null;
  readonly files: readonly SentFile[];
}

/** An uncommitted file, with git's ids of its content. `null` is "no such file". */
export interface SentFile {
  readonly path: string;
  /** Absent where the content is withheld: an id would let anyone test a guess at it. */
  readonly id?: string | null;
  readonly baseId: string | null;
}

export interface Arrival extends Sender {
  readonly at: string;
  /** `null` where no clone here is known to be the session's repository. */
  readonly placement: Placement | null;
  readonly work?: SentWork;
  /** From the manifest as it came. Here the handoff may have another id, project or title. */
  readonly sent: Pick<Manifest, 'id' | 'project' | 'revision' | 'overrides' | 'seal'>;
}

/** `undefined` for a handoff that was built here. */
export function readArrival(folder: string): Arrival | undefined {
  return readSealed<Arrival>(path.join(folder, ARRIVAL), ARRIVAL_FORMAT);
}

/** True even where the record of arrival is damaged. */
export function hasArrival(folder: string): boolean {
  return fs.existsSync(path.join(folder, ARRIVAL));
}

export function writeArrival(folder: string, arrival: Arrival): void {
  writeSealed(path.join(folder, ARRIVAL), ARRIVAL_FORMAT, arrival);
}

/** For a handoff whose conversation has since been read from a session on this machine. */
export function forgetArrival(folder: string): void {
  fs.rmSync(path.join(folder, ARRIVAL), { force: true });
}

/** What this user has set, without what came with the handoff. */
export function overridesSetHere({ overrides }: Manifest, arrival: Arrival | undefined): Overrides {
  const sent = new Map(Object.entries(arrival?.sent.overrides ?? {}));
  return Object.fromEntries(Object.entries(overrides).filter(([name, value]) => sent.get(name) !== value));
}
