// What can still be known of a damaged handoff, besides its turns.
import fs from 'node:fs';
import path from 'node:path';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { withFile } from '../../lib/files/byte-source.ts';
import { asObject, tryParseJson } from '../../lib/json/json.ts';
import { unlessCorrupt } from '../../lib/seal/seal.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { hashOf } from '../build/checkpoint.ts';
import type { Payload } from '../payload.ts';
import type { Draft } from '../store/commit.ts';
import { isOutdated } from '../store/edition.ts';
import { stagedFile } from '../store/intent.ts';
import { type ContentFile, MANIFEST, type Manifest, PAYLOAD, readManifest, TIMELINE } from '../store/manifest.ts';
import { legibleValues, pieceTogether } from './lost-manifest.ts';

export type Description = Omit<Draft, 'timeline' | 'counts'> & Pick<Manifest, 'revision'>;

export interface Remains {
  /** `undefined` where it is lost. */
  readonly manifest: Manifest | undefined;
  /** The manifest's, or else what the other files tell. */
  readonly description: Description;
  readonly timelineFile: string;
  /**
   * The manifest has the hash of this very file. That counts even in a damaged manifest, since no accident produces a
   * matching hash.
   */
  readonly isTimelineWhole: boolean;
  /** Only one that is whole in the same sense, and of today's edition. */
  readonly payload: Payload | undefined;
  readonly sourcePath: string | undefined;
}

/** Only reads. */
export function readRemains(folder: string): Remains {
  const manifest = unlessCorrupt(() => readManifest(folder));
  const manifestText = textOf(path.join(folder, MANIFEST));
  const isWhole = (file: string): boolean => {
    const hash = unlessMissing(() => withFile(file, (source) => hashOf(source).digest('hex')));
    return hash !== undefined && manifestText.includes(hash);
  };
  // After a commit that was cut off, the revision's file is still the staged one.
  const fileOf = (name: ContentFile): string => [stagedFile(folder, name)].find(isWhole) ?? path.join(folder, name);

  const timelineFile = fileOf(TIMELINE);
  const payloadText = textOf(fileOf(PAYLOAD));
  const description = manifest ?? pieceTogether(folder, manifestText, asObject(tryParseJson(payloadText)));
  const isPayloadWhole = manifestText.includes(sha256(payloadText)) && payloadText !== '';
  return {
    manifest,
    description,
    timelineFile,
    isTimelineWhole: isWhole(timelineFile),
    payload: isPayloadWhole && !isOutdated(description) ? JSON.parse(payloadText) : undefined,
    sourcePath: manifest ? manifest.sources.at(-1)?.path : legibleValues(manifestText, 'path').at(-1),
  };
}

function textOf(file: string): string {
  return unlessMissing(() => fs.readFileSync(file, 'utf8')) ?? '';
}
