import path from 'node:path';
import { isAncestor } from '../git/ancestry.ts';
import { dropIfDamaged, openMirror } from '../git/mirror/mirror.ts';
import { fetchTip, knownTip, lacksRequiredSignature, pushTip, type RemoteBranch } from '../git/mirror/transfer.ts';
import { uniqueBy } from '../lib/collections/unique-by.ts';
import { faultOf, unlessFaulty } from '../lib/errors/best-effort.ts';
import { asKitError, KitError } from '../lib/errors/errors.ts';
import { withLock } from '../lib/files/lock.ts';
import type { Home } from '../lib/handoff-root.ts';
import { sleepSync } from '../lib/process/sleep.ts';
import { redact } from '../lib/redaction/redact.ts';
import { count } from '../lib/text/wording.ts';
import type { Exchange, Failure, Item, Received } from './exchange.ts';
import { BRANCH, shelfPath } from './layout.ts';
import { fillOutbox, type Outbox } from './outbox.ts';
import { receive } from './receive.ts';
import type { SyncRequest } from './request.ts';
import { machineName, machineNameFile, readState, remoteFolder, syncLock, writeState } from './state.ts';
import { shelvesAt, survey } from './survey.ts';

/** A push is lost only when another machine's push wins. So this many machines can push at the same moment. */
const MAX_PUSHES = 20;
const MAX_PAUSE_MS = 200;
const BRANCH_IS_LOCKED = /cannot lock ref|failed to (?:lock|update ref)/;
const MIRROR_DROPPED =
  "This machine's mirror of the remote was damaged, and has been dropped. Nothing is lost: run the same sync again.";

export interface Listeners {
  onStep(status: string): void;
  /** Called before anything leaves the machine. */
  onSending(items: readonly Item[]): void;
}

export interface SyncReport {
  readonly machine: string;
  readonly sent: readonly Item[];
  readonly received: readonly Received[];
  /** What did not come in. Each is tried again by the next sync. */
  readonly refused: readonly Failure[];
  /** What did not go out. */
  readonly withheld: readonly Failure[];
  /** The remote's projects that were not named. */
  readonly otherProjects: readonly string[];
  readonly warnings: readonly string[];
  /** Why the push failed, after all that had come was stored. */
  readonly pushFailure: string | null;
}

/**
 * Takes in what has changed on the remote, then sends what has changed here. The state is written after the work that
 * it tells of, and all of that work can be repeated, so a kill at any moment loses nothing.
 */
export function sync(home: Home, request: SyncRequest, listeners: Listeners): SyncReport {
  return withLock(syncLock(home), (lock) => {
    const folder = remoteFolder(home, request.remote.address);
    const onStep = (status: string): void => {
      lock.keepAlive();
      listeners.onStep(status);
    };
    const mirror = openMirror(home, path.join(folder, 'mirror'));
    const state = readState(folder);
    const saveState = (): void => (request.isDryRun ? undefined : writeState(folder, state));
    const machine = machineName(home);
    return exchangeMendingMirror({ ...request, home, mirror, machine, state, saveState, onStep }, listeners);
  });
}

/** Damage to the mirror can show as any of git's failures, and would then recur at every sync. */
function exchangeMendingMirror(exchange: Exchange, listeners: Listeners): SyncReport {
  try {
    const report = exchangeUntilPushed(exchange, listeners);
    const hasFailed = report.pushFailure !== null || report.refused.length + report.withheld.length > 0;
    if (!hasFailed || !dropIfDamaged(exchange.mirror)) return report;
    return { ...report, warnings: [...report.warnings, MIRROR_DROPPED] };
  } catch (error) {
    const fault = asKitError(error);
    if (fault?.code !== 'io' || !dropIfDamaged(exchange.mirror)) throw error;
    throw new KitError('io', `${fault.message}\n${MIRROR_DROPPED}`);
  }
}

function exchangeUntilPushed(exchange: Exchange, { onSending }: Listeners): SyncReport {
  const { mirror, machine, isDryRun } = exchange;
  const warnings = new Set<string>();
  let received: readonly Received[] = [];
  let tip = fetchChecked(exchange, warnings);
  for (let attempt = 1; ; attempt++) {
    const receipt = takeInChanges(exchange, tip, warnings);
    received = firstOfEach([...received, ...receipt.received]);
    const outbox = fillOutbox(exchange, tip);
    const { commit, going, withheld } = outbox;
    for (const project of outbox.unknownProjects) warnings.add(`Project ${project} has no handoff or review here.`);
    const items = going.map(({ kind, id, project, title }) => ({ kind, id, project, title }));
    const report = { machine, ...receipt, received, withheld };

    if (commit && attempt === 1) onSending(items);
    const fault = commit && faultOf(() => pushTip(mirror, branchOf(exchange), commit));
    if (!fault) {
      noteAsSent(exchange, outbox, commit ?? tip);
      return { ...report, sent: commit || isDryRun ? items : [], warnings: [...warnings], pushFailure: null };
    }
    if (attempt === MAX_PUSHES || !hasLostRace(exchange, tip, fault, warnings)) {
      return { ...report, sent: [], warnings: [...warnings], pushFailure: gitsWords(exchange, fault) };
    }
    tip = knownTip(mirror, branchOf(exchange));
  }
}

function takeInChanges(
  exchange: Exchange,
  tip: string | undefined,
  warnings: Set<string>,
): Pick<SyncReport, 'received' | 'refused' | 'otherProjects'> {
  const { theirs, disturbed, otherProjects, hasMoved } = survey(exchange, tip);
  if (disturbed.length > 0) warnings.add(describeDisturbance(exchange, disturbed));
  const receipt = receive(exchange, tip, theirs);
  if (hasMoved) exchange.saveState();
  return { ...receipt, otherProjects };
}

/** A review is in the folder of each machine that has written to it, and still arrives only once. */
function firstOfEach(received: readonly Received[]): Received[] {
  return uniqueBy(received, ({ kind, id }) => `${kind} ${id}`);
}

/** Fetches anew. If the branch has moved or is about to, another machine was quicker. Any other failure would recur. */
function hasLostRace(exchange: Exchange, tip: string | undefined, fault: KitError, warnings: Set<string>): boolean {
  sleepSync(Math.random() * MAX_PAUSE_MS);
  return unlessFaulty(() => fetchChecked(exchange, warnings) !== tip || BRANCH_IS_LOCKED.test(fault.message)) ?? false;
}

function fetchChecked(exchange: Exchange, warnings: Set<string>): string | undefined {
  const { mirror, remote } = exchange;
  exchange.onStep(`Fetching from ${remote.shown}`);
  const before = knownTip(mirror, branchOf(exchange));
  const tip = fetchOrExplain(exchange);
  if (before && before !== tip && !(tip && isAncestor(mirror, before, tip))) {
    warnings.add(`The history of ${BRANCH} on the remote was rewritten or deleted. Nothing here is lost by that.`);
  }
  if (tip === undefined || !lacksRequiredSignature(mirror, tip)) return tip;
  const cause = `The last commit of ${BRANCH} on ${remote.shown}, ${tip}, has no signature that you trust`;
  throw new KitError('denied', `${cause}, and merge.verifySignatures is on. Nothing of it was taken in.`);
}

function fetchOrExplain(exchange: Exchange): string | undefined {
  try {
    return fetchTip(exchange.mirror, branchOf(exchange));
  } catch (error) {
    const fault = asKitError(error);
    if (!fault) throw error;
    const outcome = 'Nothing was exchanged, and the next sync catches up.';
    throw new KitError('io', `Cannot fetch from ${exchange.remote.shown}. ${outcome}\n${gitsWords(exchange, fault)}`);
  }
}

function noteAsSent(exchange: Exchange, { going, settled }: Outbox, tip: string | undefined): void {
  const { mirror, machine, state } = exchange;
  for (const { entry, stamp } of settled) state.sent.set(entry, stamp);
  const written = new Set(going.map(({ project }) => shelfPath(machine, project)));
  const shelves = written.size > 0 && tip ? shelvesAt(mirror, tip) : [];
  for (const [shelf, tree] of shelves) if (written.has(shelf)) state.seen.set(shelf, tree);
  exchange.saveState();
}

function describeDisturbance({ home }: Exchange, entries: readonly string[]): string {
  return [
    `Someone else has changed or deleted ${count(entries.length, 'entry', 'entries')} in this machine's folder on the`,
    `remote, such as ${entries[0]}. None of that was taken in, and what is still here goes out again.`,
    `If this root is a copy of another machine's, delete ${machineNameFile(home)}.`,
  ].join(' ');
}

function branchOf({ remote }: Exchange): RemoteBranch {
  return { address: remote.address, branch: BRANCH };
}

function gitsWords({ remote }: Exchange, { message }: KitError): string {
  return redact(message.replaceAll(remote.address, remote.shown));
}
