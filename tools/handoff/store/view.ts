import fs from 'node:fs';
import path from 'node:path';
import { asKitError, unlessMissing } from '../../lib/errors/errors.ts';
import { namesIn } from '../../lib/files/names-in.ts';
import { stampOfFile } from '../../lib/files/stamp.ts';
import type { SeqRange } from '../../lib/ledger/ranges.ts';
import { corrupt, differsOnlyInLineEndings, LINE_ENDINGS_DIFFER } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import type { Payload } from '../payload.ts';
import { type Arrival, readArrival } from './arrival.ts';
import { readInOrder } from './conversation-order.ts';
import { withHandoffCure } from './cure.ts';
import { isOutdated } from './edition.ts';
import { followRename } from './follow-rename.ts';
import { type ChangeState, changeState, stagedFile } from './intent.ts';
import { BRIEF, type ContentFile, MANIFEST, type Manifest, PAYLOAD, readManifest, TIMELINE } from './manifest.ts';
import { type NumberedTurn, readTurns } from './timeline.ts';

const MAX_TRIES = 50;

/** One revision of a handoff. */
export interface View {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly change: ChangeState;
  /** Present where the handoff was made elsewhere. */
  readonly arrival?: Arrival;
}

/** Readers take no lock. One that finds a fault while a writer was at work looks again, and follows a rename. */
export function withView<T>(located: string, read: (view: View) => T): T {
  let folder = located;
  for (let attempt = 1; ; attempt++) {
    const before = folderState(folder);
    try {
      const manifest = readManifest(folder);
      if (!manifest) throw corrupt(path.join(folder, MANIFEST), 'it is missing');
      return read({ folder, manifest, change: changeState(folder, manifest), arrival: readArrival(folder) });
    } catch (error) {
      if (!asKitError(error) || attempt === MAX_TRIES) throw error;
      if (!fs.existsSync(folder)) folder = followRename(folder);
      else if (folderState(folder) === before) throw withHandoffCure(error, folder);
    }
  }
}

/** Between the commit and the last rename, the revision's file is still the staged one. */
export function fileOf({ folder, change }: View, name: ContentFile): string {
  const staged = stagedFile(folder, name);
  return change === 'committed' && fs.existsSync(staged) ? staged : path.join(folder, name);
}

/** Whether the stored brief and payload can be given out as they are. Otherwise `readCurrentHandoff` works them out. */
export function hasCurrentFiles({ manifest, arrival }: View): boolean {
  return arrival === undefined && !isOutdated(manifest);
}

export function readBrief(view: View): string {
  return readChecked(view, BRIEF);
}

/** As it is stored. An earlier edition's may lack fields: `currentPayload` gives today's. */
export function readPayload(view: View): Payload {
  return JSON.parse(readChecked(view, PAYLOAD));
}

/** The turns in these ranges, or all turns, abandoned ones too. */
export function turnsOf(view: View, ranges?: readonly SeqRange[]): Generator<NumberedTurn> {
  return readTurns(fileOf(view, TIMELINE), view.manifest.timeline.ledger, ranges);
}

/** The turns in these ranges, by default those of the present conversation, in the order in which they happened. */
export function turnsInOrder(
  view: View,
  ranges: readonly SeqRange[] = view.manifest.timeline.live,
): Generator<NumberedTurn> {
  return readInOrder(fileOf(view, TIMELINE), view.manifest.timeline, ranges);
}

function readChecked(view: View, name: ContentFile): string {
  const file = fileOf(view, name);
  const bytes = unlessMissing(() => fs.readFileSync(file));
  if (!bytes) throw corrupt(file, 'it is missing');
  const isIntact = (content: Buffer): boolean => sha256(content) === view.manifest.files[name].sha256;
  if (isIntact(bytes)) return bytes.toString();
  throw corrupt(file, differsOnlyInLineEndings(bytes, isIntact) ? LINE_ENDINGS_DIFFER : 'it does not match its hash');
}

/** Every step of a change adds, replaces or removes an entry of the folder. */
function folderState(folder: string): string {
  return [stampOfFile(folder), stampOfFile(path.join(folder, MANIFEST)), ...namesIn(folder)].join();
}
