import { existsSync } from 'node:fs';
import { findRepository } from '../../../git/repository.ts';
import { realFolder } from '../../../harnesses/launch/real-folder.ts';
import { unlessFaulty } from '../../../lib/errors/best-effort.ts';
import { asKitError, KitError } from '../../../lib/errors/errors.ts';
import { namesIn } from '../../../lib/files/names-in.ts';
import type { Home } from '../../../lib/handoff-root.ts';
import { salvageLedger } from '../../../lib/ledger/salvage.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../../lib/process/slow-builtins.ts';
import type { TimedEvent } from './events.ts';
import { Journal, ledgerIn, relayFolder, relaysFolder } from './journal.ts';
import type { RelayState } from './state.ts';

const RELAY_ID = /^relay-[0-9a-f]{8}$/;

export type StoredRelay = { readonly id: string } & (
  | { readonly state: RelayState; readonly fault?: undefined }
  | { readonly state?: undefined; readonly fault: KitError }
);

export function newRelayId(): string {
  return `relay-${nodeCrypto().randomBytes(4).toString('hex')}`;
}

/** One that cannot be read does not hide the others. */
export function storedRelays(home: Home): StoredRelay[] {
  return relayIds(home).map((id) => {
    try {
      return { id, state: Journal.open(home, id).state };
    } catch (error) {
      const fault = asKitError(error);
      if (!fault) throw error;
      return { id, fault };
    }
  });
}

/** The files of which one is replaced whenever a relay moves on. */
export function relayHeads(home: Home): string[] {
  return relayIds(home).map((id) => ledgerIn(relayFolder(home, id)).headFile);
}

/** The ids that begin with `reference`, with or without `relay-`. */
export function relayIdsLike(home: Home, reference: string): string[] {
  if (reference === '') throw new KitError('usage', 'The id is empty.');
  return relayIds(home).filter((id) => id.startsWith(reference) || id.startsWith(`relay-${reference}`));
}

/** The latest relay of this working tree, damaged or not. Failing that, one so damaged that it may be. */
export function latestRelayId(home: Home): string {
  const here = workplaceOf(home);
  const all = storedRelays(home).map(({ id, state }) => ({ id, start: state?.start ?? salvagedStart(home, id) }));
  const ours = all
    .flatMap(({ id, start }) => (start && workplaceOf({ ...home, cwd: start.cwd }) === here ? { id, ...start } : []))
    .sort((one, other) => one.at.localeCompare(other.at));
  const latest = ours.at(-1) ?? all.find(({ start }) => !start);
  if (!latest) throw new KitError('not_found', `No relay has run in ${here}.`);
  return latest.id;
}

/** What has one writer at a time: the working tree, or outside git the folder. */
export function workplaceOf(surroundings: Surroundings): string {
  return findRepository(surroundings)?.top ?? realFolder(surroundings.cwd);
}

/** A repair that could save nothing leaves a folder with only the damaged originals. */
function relayIds(home: Home): string[] {
  return namesIn(relaysFolder(home)).filter((id) => {
    const { recordsFile, headFile } = ledgerIn(relayFolder(home, id));
    return RELAY_ID.test(id) && (existsSync(recordsFile) || existsSync(headFile));
  });
}

function salvagedStart(home: Home, id: string): RelayState['start'] | undefined {
  const { recordsFile } = ledgerIn(relayFolder(home, id));
  const [first] = unlessFaulty(() => [...salvageLedger<TimedEvent>(recordsFile, undefined).read()]) ?? [];
  return first?.type === 'started' ? first : undefined;
}
