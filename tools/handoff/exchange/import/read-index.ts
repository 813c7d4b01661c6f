import type { Entries } from '../../../lib/archive/read-archive.ts';
import { KitError } from '../../../lib/errors/errors.ts';
import { readRange } from '../../../lib/files/byte-source.ts';
import { isObject, tryParseJson } from '../../../lib/json/json.ts';
import { conform, loadSchema } from '../../../lib/json/schema.ts';
import { corrupt, parseSealed } from '../../../lib/seal/seal.ts';
import { hashOf } from '../../build/checkpoint.ts';
import type { Receipt } from '../../store/manifest.ts';
import { BUNDLE, EXPORT_FORMAT, type ExportIndex, entryName, INDEX, PATCH } from '../export-format.ts';
import { TRAVELLING_FILES } from '../parcel.ts';

/** The archive's index, once it is known to account for every entry. The handoffs are checked as they are taken in. */
export function readIndex(archive: string, entries: Entries): ExportIndex {
  const source = entries.get(INDEX);
  if (!source)
    throw new KitError('invalid_input', `${archive} was not written by "handoff export": it has no ${INDEX}.`);
  const bytes = readRange(source, 0, source.size);
  if (!isObject(tryParseJson(bytes.toString()))) throw corrupt(source.name, 'it is not JSON, or is too complex');
  const sealed = parseSealed(bytes, source.name, EXPORT_FORMAT);
  const index = conform<ExportIndex>(sealed, loadSchema('export'), source.name, 'corrupt');
  if (index.changes && !index.repository) throw corrupt(source.name, 'it has changes of no repository');

  const receipts = new Map<string, Receipt>();
  if (index.changes?.bundle) receipts.set(BUNDLE, index.changes.bundle);
  if (index.changes?.patch) receipts.set(PATCH, index.changes.patch);
  const ofHandoffs = index.handoffs.flatMap((_, place) => TRAVELLING_FILES.map((file) => entryName(place, file)));
  const listed = new Set([INDEX, ...ofHandoffs, ...receipts.keys()]);
  const unlisted = [...entries.keys()].find((name) => !listed.has(name));
  if (unlisted) throw corrupt(archive, `${INDEX} does not list ${unlisted}`);
  for (const [name, { sha256 }] of receipts) {
    const entry = entries.get(name);
    if (!entry) throw corrupt(`${archive}/${name}`, 'it is missing');
    if (hashOf(entry).digest('hex') !== sha256) throw corrupt(entry.name, 'it does not match its hash');
  }
  return index;
}
