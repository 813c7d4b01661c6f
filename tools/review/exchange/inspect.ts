// Anyone can compute a seal, so it does not vouch for the shape of another machine's review. This is where it is checked.

import fs from 'node:fs';
import path from 'node:path';
import { isSoundPack } from '../../git/pack.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { makePrivateFolder } from '../../lib/files/atomic-write.ts';
import { copyWithinLimit } from '../../lib/files/copy-within-limit.ts';
import { tryParseJson } from '../../lib/json/json.ts';
import { conform, loadSchema } from '../../lib/json/schema.ts';
import type { LedgerEnd } from '../../lib/ledger/chain.ts';
import { checkedLines } from '../../lib/ledger/reader.ts';
import { readHead } from '../../lib/ledger/sealed-ledger.ts';
import type { Surroundings } from '../../lib/places/user-folders.ts';
import { corrupt } from '../../lib/seal/seal.ts';
import { foldEvents } from '../model/fold.ts';
import type { Review } from '../model/review.ts';
import { eventsThatStand } from '../repair/replay.ts';
import { packFolder } from '../store/layout.ts';
import { ledgerIn } from '../store/read.ts';
import { packFilesOf } from '../store/snapshots.ts';
import { checkPack, roundsWithSnapshot } from '../verify.ts';
import { checkEvent, type EventRecord } from './check-event.ts';
import { LABEL, type Label, MAX_REVIEW_FILE_BYTES, type ReviewParcel } from './parcel.ts';

export interface Inspected extends Label {
  readonly folder: string;
  /** As its ledger gives it. */
  readonly review: Review;
  readonly records: readonly EventRecord[];
  readonly end: LedgerEnd;
  /** The snapshots' files, from `folder`. */
  readonly packFiles: readonly string[];
}

/** Copies the files into a new folder of ours, where nobody else can change them, and checks them there. */
export function inspectReview(surroundings: Surroundings, parcel: ReviewParcel, folder: string): Inspected {
  makePrivateFolder(folder);
  const copy = (name: string): string => {
    const file = path.join(folder, name);
    copyWithinLimit(parcel.open(name), file, MAX_REVIEW_FILE_BYTES);
    return file;
  };
  try {
    const label = readLabel(copy(LABEL));
    const { records, end, review } = readLedgerOf(folder, copy);
    const rounds = label.isPruned ? [] : roundsWithSnapshot({ folder, review });
    if (rounds.length > 0) makePrivateFolder(packFolder(folder));
    const packFiles = [...new Set(rounds.flatMap(packFilesOf))];
    for (const name of packFiles) copy(name);
    for (const round of rounds) {
      checkPack(folder, round);
      const pack = path.join(folder, round.pack.file);
      if (!isSoundPack(surroundings, pack, round.tree)) throw corrupt(pack, 'it is not the pack that its index lists');
    }
    return { ...label, folder, review, records, end, packFiles };
  } catch (error) {
    if (!(error instanceof KitError)) throw error;
    throw new KitError(error.code, error.message.replaceAll(`${folder}${path.sep}`, `${parcel.label}/`));
  }
}

function readLabel(file: string): Label {
  const { project, repository, isPruned } = conform<Label>(
    readJson(file),
    loadSchema('review-parcel'),
    file,
    'corrupt',
  );
  fs.rmSync(file);
  return { project, repository, isPruned };
}

function readLedgerOf(folder: string, copy: (name: string) => string): Pick<Inspected, 'records' | 'end' | 'review'> {
  const ledger = ledgerIn(folder);
  const { headFile, recordsFile } = ledger;
  readJson(copy(path.basename(headFile)));
  const { ledger: end } = conform<{ ledger: LedgerEnd }>(
    readHead(ledger),
    loadSchema('review-head'),
    headFile,
    'corrupt',
  );
  copy(path.basename(recordsFile));
  const schema = loadSchema('review-event');
  const records = Array.from(checkedLines(recordsFile, end), (line, index) =>
    checkEvent(tryParseJson(line.toString()), schema, recordsFile, index + 1),
  );
  if (records.length !== end.records || fs.statSync(recordsFile).size !== end.bytes) {
    throw corrupt(recordsFile, 'it does not end where its head says');
  }
  const review = foldEvents(records);
  if (review && eventsThatStand(records, undefined).length === records.length) return { records, end, review };
  throw corrupt(recordsFile, 'its events are not in an order that a review can take');
}

function readJson(file: string): unknown {
  const content = tryParseJson(fs.readFileSync(file, 'utf8'));
  if (content === undefined) throw corrupt(file, 'it is not JSON, or is too complex');
  return content;
}
