import fs from 'node:fs';
import path from 'node:path';
import { scratchPath } from '../../lib/files/scratch.ts';
import { type Home, makeStoreFolder } from '../../lib/handoff-root.ts';
import { redact } from '../../lib/redaction/redact.ts';
import { ellipsize } from '../../lib/text/budget.ts';
import { oneLine } from '../../lib/text/printable.ts';
import type { Arrival, Placement, Sender, SentWork } from '../store/arrival.ts';
import { withHandoffLock } from '../store/commit.ts';
import { settleChange } from '../store/intent.ts';
import { foldersOfId } from '../store/locate.ts';
import type { Manifest } from '../store/manifest.ts';
import { removedFrom } from '../store/removals.ts';
import { type View, withView } from '../store/view.ts';
import { findRelative, type Relative } from './compare.ts';
import { type ForeignFiles, inspect } from './inspect.ts';
import { fastForward, hasOwnSettings, keepAsNew } from './keep.ts';

export const MAX_SENDER_LENGTH = 120;
const MAX_SENDER_IN_ID = 24;

export interface Parcel extends ForeignFiles {
  /** Whose it is, where the sender only passes it on. */
  readonly from?: string;
  readonly work?: SentWork;
  /** Where its work goes on here. It is asked once the files have been checked. Without an answer, an earlier one stays. */
  place?(theirs: View): Placement | undefined;
}

export interface IntakeOptions {
  readonly sender: Sender;
  /** Takes in a handoff that the user has removed here, too. */
  readonly revive?: boolean;
  /** Checks and compares, and stores nothing. */
  readonly dryRun?: boolean;
}

export interface Intake {
  /**
   * `same` and `behind` bring nothing that ours lacks. `diverged` is kept beside ours under another id, and its later
   * revisions fast-forward that copy. `removed` was removed here, and stays out.
   */
  readonly outcome: 'new' | 'same' | 'behind' | 'fast-forwarded' | 'diverged' | 'removed';
  /** Its id here, which differs from `sentId` for a copy beside ours. */
  readonly id: string;
  readonly sentId: string;
  readonly project: string;
  readonly title: string;
  /** `null` where it is not stored. */
  readonly folder: string | null;
}

/**
 * Takes in handoffs that were made elsewhere. All are verified before the first is stored: a damaged one throws
 * `corrupt`, one over a limit `invalid_input`, and a later release's `newer_version`. Each is then stored in one step,
 * so a run that was killed can simply be repeated.
 */
export function takeIn(home: Home, parcels: readonly Parcel[], options: IntakeOptions): Intake[] {
  const workFolder = scratchPath(makeStoreFolder(home, 'staging'), 'arriving');
  try {
    const checked = parcels.map((parcel, index) => {
      const theirs = inspect(parcel, path.join(workFolder, String(index)));
      const sender = { ...options.sender, from: parcel.from ?? options.sender.from };
      return { theirs, arrival: { ...arrivalOf(theirs.manifest, sender, parcel.place?.(theirs)), work: parcel.work } };
    });
    return checked.map(({ theirs, arrival }) => takeInOne(home, { theirs, arrival, ...options }));
  } finally {
    fs.rmSync(workFolder, { recursive: true, force: true });
  }
}

interface Job extends IntakeOptions {
  readonly theirs: View;
  readonly arrival: Arrival;
}

/** It tries its own id, and then the ids of this sender's copies beside ours, until one is related or free. */
function takeInOne(home: Home, job: Job): Intake {
  const { id: sentId } = job.theirs.manifest;
  for (let copy = 0; ; copy++) {
    const id = copy === 0 ? sentId : idBeside(sentId, job.arrival.from, copy);
    const intake = withHandoffLock(home, id, () => takeInAs(home, id, job));
    if (intake) return intake;
  }
}

/** `undefined` where another history has the id. */
function takeInAs(home: Home, id: string, job: Job): Intake | undefined {
  const { theirs, arrival, revive, dryRun } = job;
  const { id: sentId, project, title } = theirs.manifest;
  const relative = findRelative(home, id, theirs);
  if (relative) return meetRelative(home, relative, job);
  if (foldersOfId(home, id).length > 0) return undefined;
  const unstored = { id, sentId, project, title, folder: null };
  if (!revive && removedFrom(home, id) !== undefined) return { outcome: 'removed', ...unstored };
  const outcome = id === sentId ? 'new' : 'diverged';
  return { outcome, ...unstored, folder: dryRun ? null : keepAsNew(home, theirs, id, arrival) };
}

function meetRelative(home: Home, { ours, relation }: Relative, { theirs, arrival, dryRun }: Job): Intake {
  const { folder } = ours;
  const isNewer = relation === 'ahead' || (relation === 'same' && isLaterRevision(ours, theirs, arrival));
  if (isNewer && !dryRun) {
    settleChange(folder);
    fastForward(home, ours, theirs, { ...arrival, placement: arrival.placement ?? ours.arrival?.placement ?? null });
  }
  const { id, project, title } = withView(folder, (view) => view.manifest);
  const outcome = isNewer ? 'fast-forwarded' : relation;
  return { outcome, id, sentId: theirs.manifest.id, project, title, folder };
}

/**
 * Whether theirs has the same turns with, say, a new title. Only the sender of our copy may revise it, and never over
 * this user's settings.
 */
function isLaterRevision(ours: View, theirs: View, { from }: Arrival): boolean {
  const earlier = ours.arrival;
  return earlier?.from === from && theirs.manifest.revision > earlier.sent.revision && !hasOwnSettings(ours, theirs);
}

function arrivalOf(manifest: Manifest, { from, via, source }: Sender, placement: Placement | undefined): Arrival {
  const { id, project, revision, overrides, seal } = manifest;
  return {
    from: ellipsize(oneLine(redact(from)), MAX_SENDER_LENGTH),
    via,
    source: oneLine(redact(source)),
    at: new Date().toISOString(),
    placement: placement ?? null,
    sent: { id, project, revision, overrides, seal },
  };
}

/** The sender's name comes first, so that a prefix of our own id does not match this copy too. */
function idBeside(id: string, from: string, copy: number): string {
  const words = from
    .replace(/<.*/, '')
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ['elsewhere'];
  const name = [...words.join('-')].slice(0, MAX_SENDER_IN_ID).join('');
  return `from-${name}${copy === 1 ? '' : `-${copy}`}.${id}`;
}
