import type { Hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { KitError, unlessMissing } from '../../lib/errors/errors.ts';
import { withFile } from '../../lib/files/byte-source.ts';
import { corrupt } from '../../lib/seal/seal.ts';
import { isStoreWarning, storeWarnings } from '../../transcript/moved-on.ts';
import type { Transcript } from '../../transcript/transcript.ts';
import { needsRereading } from '../store/edition.ts';
import { type Manifest, type Overrides, TIMELINE } from '../store/manifest.ts';
import { checkNothingAdded, checkView } from '../store/verify.ts';
import { fileOf, readBrief, readPayload, type View } from '../store/view.ts';
import { hashOf } from './checkpoint.ts';

export interface Input {
  readonly transcript: Transcript;
  readonly overrides: Overrides;
  readonly configuredChecks: readonly string[];
}

/** Whether building would change nothing. A damaged brief or payload is a reason to build: both follow from the timeline. */
export function isUpToDate(view: View, input: Input): boolean {
  // An imported handoff describes a source on another machine, which proves nothing about the source here.
  if (view.arrival) return false;
  if (view.change !== 'none' || needsRereading(view.manifest) || !hasSameInput(view.manifest, input)) return false;
  hashIntactTimeline(view);
  return damageToDerivedFiles(view) === undefined;
}

export function damageToDerivedFiles(view: View): string | undefined {
  try {
    readBrief(view);
    readPayload(view);
    return undefined;
  } catch (error) {
    if (error instanceof KitError) return error.message;
    throw error;
  }
}

/**
 * A running hash of the timeline, to which later records can be added. Throws on damage, which a build must not seal
 * anew.
 */
export function hashIntactTimeline(view: View): Hash {
  const file = fileOf(view, TIMELINE);
  const { bytes, sha256 } = view.manifest.files[TIMELINE];
  const hash = unlessMissing(() => withFile(file, (timeline) => hashOf(timeline, bytes)));
  if (hash?.copy().digest('hex') !== sha256) {
    // The slower check names the record.
    checkView(view);
    throw corrupt(file, 'it does not match its hash');
  }
  checkNothingAdded(view);
  return hash;
}

function hasSameInput(manifest: Manifest, { transcript, overrides, configuredChecks }: Input): boolean {
  return (
    isDeepStrictEqual(storeWarnings(transcript.unknownInStore), manifest.warnings.filter(isStoreWarning)) &&
    isDeepStrictEqual({ ...manifest.overrides, ...overrides }, manifest.overrides) &&
    isDeepStrictEqual(configuredChecks, manifest.configuredChecks) &&
    hasSameSources(manifest, transcript)
  );
}

/** Whether the transcript is, byte for byte, what the handoff was built from. */
export function hasSameSources({ sources }: Manifest, { parts }: Transcript): boolean {
  return (
    isDeepStrictEqual(
      parts.map(({ size }) => size),
      sources.map(({ bytes }) => bytes),
    ) && parts.every((part, index) => hashOf(part).digest('hex') === sources[index]?.sha256)
  );
}
