import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { makePrivateFolder, renameIntoPlace } from '../../lib/files/atomic-write.ts';
import type { Lock } from '../../lib/files/lock.ts';
import type { Home } from '../../lib/handoff-root.ts';
import { DAMAGED_FOLDER, keepAside } from '../../lib/ledger/keep-aside.ts';
import { mergeRanges, type SeqRange, subtractRanges } from '../../lib/ledger/ranges.ts';
import { damageMetBy, unlessCorrupt } from '../../lib/seal/seal.ts';
import type { OpenSource } from '../sessions/build-session.ts';
import { hasArrival, readArrival, writeArrival } from '../store/arrival.ts';
import { clearWorkFolder, commitRevision, withHandoffLock } from '../store/commit.ts';
import { settleChange, stagedFile, withIntent } from '../store/intent.ts';
import { type Located, locateHandoff, matchHandoffs } from '../store/locate.ts';
import type { TimelineLoss } from '../store/loss.ts';
import { type ManifestContent, type Repair, TIMELINE } from '../store/manifest.ts';
import { findDamage } from '../store/verify.ts';
import { withView } from '../store/view.ts';
import { pieceArrivalTogether } from './lost-arrival.ts';
import { type Remains, readRemains } from './remains.ts';
import { type Remade, remake } from './remake.ts';
import { withOwnSource, withSourceFile } from './source.ts';

export interface RepairOptions {
  /** The session's file, where it has moved or the manifest no longer names it. */
  readonly source?: string;
  warn(message: string): void;
}

export interface RepairResult extends Pick<ManifestContent, 'id' | 'project' | 'revision'> {
  /** `salvaged` where something is lost for good, `repaired` where nothing is. */
  readonly status: 'unchanged' | 'repaired' | 'salvaged';
  readonly folder: string;
  /** The first fault that was found. */
  readonly damage: string | null;
  /** The turns that were read again from the source. */
  readonly restored: readonly SeqRange[];
  readonly loss: TimelineLoss | null;
  /** The folder with the files as they were. */
  readonly keptIn: string | null;
}

/** Makes a damaged handoff readable again, or fills the gaps of a salvaged one whose source has been found. */
export async function repairHandoff(home: Home, reference: string, options: RepairOptions): Promise<RepairResult> {
  const { folder } = locateDamaged(home, reference);
  const remains = readRemains(folder);
  const mendWith = (source?: OpenSource): RepairResult =>
    withHandoffLock(home, remains.description.id, (lock) => mend(home, reference, source, lock));
  const { manifest, isTimelineWhole } = remains;
  if (manifest && isTimelineWhole && !manifest.timeline.loss) return mendWith();
  if (options.source !== undefined) return withSourceFile(home, remains, options.source, mendWith);
  // A sender's paths mean nothing here, and must not choose a file to be read.
  if (hasArrival(folder)) return mendWith();
  return (await withOwnSource(home, remains, mendWith, options.warn)) ?? mendWith();
}

/** Messages name a handoff by its id alone. Where two projects have that id, the damaged one is meant. */
function locateDamaged(home: Home, reference: string): Located {
  const namesakes = matchHandoffs(home, reference).filter(({ id }) => id === reference);
  const damaged = namesakes.length > 1 ? namesakes.find(({ folder }) => findDamage(folder)) : undefined;
  return damaged ?? locateHandoff(home, reference);
}

function mend(home: Home, reference: string, source: OpenSource | undefined, lock: Lock): RepairResult {
  // It may have moved while we waited.
  const { folder } = locateDamaged(home, reference);
  unlessCorrupt(() => settleChange(folder));
  const damage = findDamage(folder);
  const unchanged = (): RepairResult => withView(folder, ({ manifest }) => resultOf(folder, manifest, undefined));
  if (damage === undefined && !source) return unchanged();

  const remains = readRemains(folder);
  const { id } = remains.description;
  try {
    const workFolder = clearWorkFolder(home, id);
    makePrivateFolder(workFolder);
    const remade = remake(home, workFolder, remains, source, lock);
    const { loss } = remade.manifest.timeline;
    if (damage === undefined && isDeepStrictEqual(loss, remains.manifest?.timeline.loss)) return unchanged();
    const repair: Repair = {
      at: new Date().toISOString(),
      damage,
      restored: subtractRanges(turnsIn(remade.salvageLoss), turnsIn(loss)),
      keptIn: damage && keepOriginal(folder),
    };
    if (damageMetBy(() => readArrival(folder))) writeArrival(folder, pieceArrivalTogether(folder, remains));
    return resultOf(folder, replace(home, folder, remains, remade, repair), repair);
  } finally {
    clearWorkFolder(home, id);
  }
}

/** Inside the handoff, so that the copy moves and goes with it. Returns its place there. */
function keepOriginal(folder: string): string {
  const files = fs.readdirSync(folder).map((name) => path.join(folder, name));
  return `${DAMAGED_FOLDER}/${path.basename(keepAside(files, path.join(folder, DAMAGED_FOLDER)))}`;
}

/** An ordinary change, which the new manifest commits. */
function replace(home: Home, folder: string, remains: Remains, remade: Remade, repair: Repair): ManifestContent {
  const { manifest, payload, timelineFile } = remade;
  return withIntent(folder, remains.manifest, () => {
    renameIntoPlace(timelineFile, stagedFile(folder, TIMELINE));
    return commitRevision(home, folder, {
      draft: { ...manifest, repairs: [...(remains.manifest?.repairs ?? []), repair] },
      previousRevision: remains.description.revision,
      payload,
      timeline: manifest.files[TIMELINE],
    });
  });
}

function resultOf(folder: string, manifest: ManifestContent, repair: Repair | undefined): RepairResult {
  const { id, project, revision, timeline } = manifest;
  const outcome = timeline.loss ? 'salvaged' : 'repaired';
  return {
    status: repair ? outcome : 'unchanged',
    id,
    project,
    revision,
    folder,
    damage: repair?.damage ?? null,
    restored: repair?.restored ?? [],
    loss: timeline.loss ?? null,
    keptIn: repair?.keptIn ? path.join(folder, repair.keptIn) : null,
  };
}

function turnsIn(loss: TimelineLoss | undefined): SeqRange[] {
  return mergeRanges(loss?.missing ?? [], loss?.unproven ?? []);
}
