import fs from 'node:fs';
import path from 'node:path';
import { asKitError } from '../../lib/errors/errors.ts';
import { asInteger, asString } from '../../lib/json/json.ts';
import { verifyLedger } from '../../lib/ledger/reader.ts';
import { corrupt, damageMetBy, describeDamage } from '../../lib/seal/seal.ts';
import { startSha256 } from '../../lib/seal/sha256.ts';
import { stagedFile } from './intent.ts';
import type { TimelineLoss } from './loss.ts';
import { CONTENT_FILES, MANIFEST, type Repair, TIMELINE } from './manifest.ts';
import { fileOf, readBrief, readPayload, type View, withView } from './view.ts';

export type Verification = { readonly id: string; readonly folder: string } & (
  | {
      readonly ok: true;
      readonly revision: number;
      /** The source no longer exists. That is no fault, since a handoff does not need it. */
      readonly sourceGone: boolean;
      /** Only on a handoff that was repaired. */
      readonly repairs?: readonly Repair[];
      readonly loss?: TimelineLoss;
    }
  | {
      readonly ok: false;
      readonly file: string;
      /** The first bad record, where the fault is in the timeline. */
      readonly record: number | null;
      readonly reason: string;
      /** The command that mends it, where the fault is damage. */
      readonly cure?: string;
    }
);

export function verifyFolder({ id, folder }: { readonly id: string; readonly folder: string }): Verification {
  try {
    return withView(folder, (view) => {
      checkView(view);
      const { revision, sources, repairs, timeline } = view.manifest;
      const sourceGone = sources.some((source) => path.isAbsolute(source.path) && !sourceExists(source.path));
      return {
        id: view.manifest.id,
        folder: view.folder,
        ok: true,
        revision,
        sourceGone,
        repairs,
        loss: timeline.loss,
      };
    });
  } catch (error) {
    const fault = asKitError(error);
    if (!fault || fault.code === 'not_found') throw error;
    const { file, reason, record, cure } = fault.details;
    const name = path.basename(asString(file) ?? MANIFEST);
    return {
      id,
      folder,
      ok: false,
      file: name,
      record: asInteger(record) ?? null,
      reason: asString(reason) ?? fault.message,
      cure: asString(cure),
    };
  }
}

/** The first damage, in words. Any other fault, such as a newer version, is thrown. */
export function findDamage(folder: string): string | undefined {
  const damage = damageMetBy(() => withView(folder, checkView));
  return damage && describeDamage(damage);
}

/** Throws `corrupt` at the first fault. */
export function checkView(view: View): void {
  const { ledger } = view.manifest.timeline;
  const timeline = fileOf(view, TIMELINE);
  const hash = startSha256();
  verifyLedger(timeline, ledger, (bytes) => hash.update(bytes));
  if (hash.digest('hex') !== view.manifest.files[TIMELINE].sha256)
    throw corrupt(timeline, 'it does not match its hash');
  checkNothingAdded(view);
  readBrief(view);
  readPayload(view);
}

/** Only a recorded, unfinished change excuses a tail or a staged file. */
export function checkNothingAdded(view: View): void {
  const { records, bytes } = view.manifest.timeline.ledger;
  const timeline = fileOf(view, TIMELINE);
  if (view.change !== 'uncommitted' && fs.statSync(timeline).size > bytes) {
    throw corrupt(timeline, `record ${records + 1} was added after the seal`, records + 1);
  }
  const stray = CONTENT_FILES.map((name) => stagedFile(view.folder, name)).find((file) => fs.existsSync(file));
  if (stray && view.change === 'none') throw corrupt(stray, 'no recorded build has staged it');
}

/** A part of a database or an index is named `<file>#<key>`. */
function sourceExists(name: string): boolean {
  return fs.existsSync(name) || fs.existsSync(name.replace(/#[^#]*$/, ''));
}
