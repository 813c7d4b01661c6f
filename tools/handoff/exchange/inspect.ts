// Anyone can compute a seal, so it does not vouch for the shape of another machine's files. This is where they are checked.

import fs from 'node:fs';
import path from 'node:path';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import type { ByteSource } from '../../lib/files/byte-source.ts';
import { copyWithinLimit } from '../../lib/files/copy-within-limit.ts';
import { tryParseJson } from '../../lib/json/json.ts';
import { conform, loadSchema, type Schema } from '../../lib/json/schema.ts';
import type { SeqRange } from '../../lib/ledger/ranges.ts';
import { checkedLines } from '../../lib/ledger/reader.ts';
import { corrupt, cureSentence } from '../../lib/seal/seal.ts';
import { MANIFEST, type Manifest, PAYLOAD, TIMELINE } from '../store/manifest.ts';
import { checkView } from '../store/verify.ts';
import { fileOf, readPayload, type View, withView } from '../store/view.ts';
import { MAX_FILE_BYTES, TRAVELLING_FILES, type TravellingFile } from './parcel.ts';

/** The schema of a record covers both kinds, so it cannot require these. */
const A_TURN: Schema = { required: ['class', 'text'] };
const A_REWIND: Schema = { required: ['retire', 'restore'] };

export interface ForeignFiles {
  /** Where they are, for messages. */
  readonly label: string;
  /** `undefined` where there is no such file. Each is asked for once, and then closed. */
  open(name: TravellingFile): ByteSource | undefined;
}

/** Copies the files into a new folder of ours, where nobody else can change them, and checks them there. */
export function inspect(files: ForeignFiles, folder: string): View {
  makePrivateFolder(folder);
  try {
    for (const name of TRAVELLING_FILES) {
      copyWithinLimit(files.open(name), path.join(folder, name), MAX_FILE_BYTES[name]);
    }
    requireJson(path.join(folder, MANIFEST));
    return withView(folder, (view) => {
      checkManifest(view.manifest, path.join(folder, MANIFEST));
      requireJson(fileOf(view, PAYLOAD));
      checkView(view);
      conform(readPayload(view), loadSchema('handoff'), fileOf(view, PAYLOAD), 'corrupt');
      checkRecords(view);
      return view;
    });
  } catch (error) {
    if (!(error instanceof KitError)) throw error;
    // It is not in the store, so no repair here can mend it.
    const message = error.message.replace(` ${cureSentence(String(error.details.cure))}`, '');
    throw new KitError(error.code, message.replaceAll(`${folder}${path.sep}`, `${files.label}/`));
  }
}

/** The store's own readers parse without limits, since they read only what was written here. */
function requireJson(file: string): void {
  if (tryParseJson(fs.readFileSync(file, 'utf8')) === undefined)
    throw corrupt(file, 'it is not JSON, or is too complex');
}

function checkManifest(manifest: Manifest, file: string): void {
  conform(manifest, loadSchema('manifest'), file, 'corrupt');
  const { id, project, createdAt, builtAt, activeAt, timeline, files } = manifest;
  const { ledger, live, rewound, inserted = [] } = timeline;
  if (id.trim() === '' || project.trim() === '') throw corrupt(file, 'its id or its project is empty');
  if ([createdAt, builtAt, activeAt].some((time) => Number.isNaN(Date.parse(time))))
    throw corrupt(file, 'one of its times is no date');
  if (ledger.records === 0 || ledger.bytes !== files[TIMELINE].bytes)
    throw corrupt(file, 'it does not give the size of the timeline');
  if (![live, rewound, inserted].every((ranges) => areInOrder(ranges, ledger.records)))
    throw corrupt(file, 'it names turns that the timeline does not have');
}

function areInOrder(ranges: readonly SeqRange[], records: number): boolean {
  return ranges.every(
    ([first, last], index) => first > (ranges[index - 1]?.[1] ?? 0) && first <= last && last <= records,
  );
}

function checkRecords(view: View): void {
  const file = fileOf(view, TIMELINE);
  const { ledger } = view.manifest.timeline;
  const schema = loadSchema('timeline-record');
  let seq = 0;
  for (const line of checkedLines(file, ledger)) {
    const place = `${file}, record ${++seq}`;
    const value = tryParseJson(line.toString());
    if (value === undefined) throw corrupt(file, `record ${seq} is not JSON, or is too complex`);
    const record = conform<{ seq: number; kind: string; after?: number }>(value, schema, place, 'corrupt');
    conform(record, record.kind === 'rewind' ? A_REWIND : A_TURN, place, 'corrupt');
    if (record.seq !== seq || (record.after ?? 0) > ledger.records)
      throw corrupt(file, `record ${seq} is out of place`);
  }
  if (seq !== ledger.records) throw corrupt(file, 'it has more records than were sealed');
}
