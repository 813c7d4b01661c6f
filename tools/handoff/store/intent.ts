// Four files cannot change at once. The order is: record the intent; append to the timeline and stage the other files;
// replace the manifest, which commits; move the staged files into place; drop the intent.

import fs from 'node:fs';
import path from 'node:path';
import { renameIntoPlace, syncFolder, writeFileDurably } from '../../lib/files/atomic-write.ts';
import { readRange, withFile } from '../../lib/files/byte-source.ts';
import { isScratchName } from '../../lib/files/scratch.ts';
import { HASH_CLOSING, type LedgerEnd } from '../../lib/ledger/chain.ts';
import { readSealed, type StoredFormat, writeSealed } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { CONTENT_FILES, type ContentFile, type Manifest, type Receipt, readManifest, TIMELINE } from './manifest.ts';

const INTENT_FORMAT: StoredFormat = { format: 'handoff-kit.intent', version: 1 };
const INTENT = 'intent.json';

/** Whether a change is under way or was cut off, and on which side of its commit. */
export type ChangeState = 'none' | 'uncommitted' | 'committed';

/** Runs a change that stages its files and ends by writing the manifest. The caller holds the lock. */
export function withIntent<T>(folder: string, base: Manifest | undefined, change: () => T): T {
  writeSealed(path.join(folder, INTENT), INTENT_FORMAT, { base: base?.seal ?? null });
  try {
    return change();
  } finally {
    settleChange(folder);
  }
}

/** For a first revision, in a work folder that nobody reads. If it fails, that folder is thrown away whole. */
export function withoutIntent<T>(folder: string, change: () => T): T {
  const result = change();
  for (const name of stagedNames(folder)) renameIntoPlace(stagedFile(folder, name), path.join(folder, name));
  syncFolder(folder);
  return result;
}

export function changeState(folder: string, manifest: Manifest | undefined): ChangeState {
  const intent = readSealed<{ base: string | null }>(path.join(folder, INTENT), INTENT_FORMAT);
  if (!intent) return 'none';
  return !manifest || intent.base === manifest.seal ? 'uncommitted' : 'committed';
}

export function stagedFile(folder: string, name: ContentFile): string {
  return path.join(folder, `${name}.next`);
}

export function stage(folder: string, name: ContentFile, content: string): Receipt {
  writeFileDurably(stagedFile(folder, name), content);
  return { bytes: Buffer.byteLength(content), sha256: sha256(content) };
}

/** Finishes a committed change, or undoes an uncommitted one. Safe to cut off and to repeat. */
export function settleChange(folder: string): void {
  for (const name of fs.readdirSync(folder).filter(isScratchName)) fs.rmSync(path.join(folder, name));
  const manifest = readManifest(folder);
  const state = changeState(folder, manifest);
  if (state === 'none') return;
  for (const name of stagedNames(folder)) {
    if (state === 'committed') renameIntoPlace(stagedFile(folder, name), path.join(folder, name));
    else fs.rmSync(stagedFile(folder, name));
  }
  if (state === 'uncommitted' && manifest) dropTail(path.join(folder, TIMELINE), manifest.timeline.ledger);
  syncFolder(folder);
  fs.rmSync(path.join(folder, INTENT));
}

function stagedNames(folder: string): ContentFile[] {
  return CONTENT_FILES.filter((name) => fs.existsSync(stagedFile(folder, name)));
}

/**
 * Cuts the timeline back to its sealed size, if the last sealed record ends there. If not, damage has shifted committed
 * records, and cutting would lose them.
 */
function dropTail(timeline: string, { bytes, hash }: LedgerEnd): void {
  const size = fs.statSync(timeline, { throwIfNoEntry: false })?.size ?? 0;
  if (size <= bytes) return;
  const ending = `${hash}${HASH_CLOSING}\n`;
  const found = withFile(timeline, (source) => readRange(source, Math.max(0, bytes - ending.length), bytes).toString());
  if (found === ending) fs.truncateSync(timeline, bytes);
}
