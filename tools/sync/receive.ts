import { filesUnder, type ListedFile, withContents } from '../git/mirror/read.ts';
import { takeIn } from '../handoff/exchange/take-in.ts';
import type { View } from '../handoff/store/view.ts';
import { groupBy } from '../lib/collections/group-by.ts';
import { faultOf } from '../lib/errors/best-effort.ts';
import { KitError } from '../lib/errors/errors.ts';
import type { ByteSource } from '../lib/files/byte-source.ts';
import { folderName } from '../lib/files/folder-name.ts';
import { withCommas } from '../lib/text/wording.ts';
import { takeInReview } from '../review/exchange/take-in.ts';
import { type Exchange, type Failure, isInScope, type Received } from './exchange.ts';
import { entryOf, placeOf } from './layout.ts';
import { sendersAt } from './senders.ts';

/** Their paths must fit on one command line, on Windows too. */
const ENTRIES_AT_ONCE = 100;
/** The most that is unpacked at once, and so the most that one entry may have. */
const MAX_ENTRY_BYTES = 1280 * 2 ** 20;

export interface Receipt {
  /** Without those that brought nothing new. */
  readonly received: Received[];
  readonly refused: Failure[];
}

/** Takes in these entries, and those that were refused before. One that is refused does not stop the rest. */
export function receive(exchange: Exchange, tip: string | undefined, changed: readonly string[]): Receipt {
  const { mirror, state } = exchange;
  const entries = [...new Set([...changed, ...[...state.refused].filter((entry) => isInScope(exchange, entry))])];
  const receipt: Receipt = { received: [], refused: [] };
  for (const entry of entries) state.refused.delete(entry);
  if (tip === undefined) return receipt;

  const senderOf = sendersAt(mirror, tip);
  const attempt = (entry: string, work: () => Received): void => {
    const fault = faultOf(() => {
      const one = work();
      if (one.outcome !== 'same' && one.outcome !== 'behind') receipt.received.push(one);
    });
    if (!fault) return;
    const { kind, id } = entryOf(entry);
    state.refused.add(entry);
    receipt.refused.push({ kind, id, project: placeOf(entry).project, code: fault.code, message: fault.message });
  };
  let done = 0;
  for (let start = 0; start < entries.length; start += ENTRIES_AT_ONCE) {
    const files = filesUnder(mirror, tip, entries.slice(start, start + ENTRIES_AT_ONCE));
    const present = [...groupBy(files, ({ path }) => entryOf(path).path)];
    // They are unpacked together, unless that is over the limit.
    for (const batch of sizeOf(files) > MAX_ENTRY_BYTES ? present.map((one) => [one]) : [present]) {
      const wanted = batch.flatMap(([, own]) => (sizeOf(own) > MAX_ENTRY_BYTES ? [] : own));
      withContents(mirror, wanted, (contents) => {
        for (const [entry, own] of batch) {
          exchange.onStep(`Checking ${withCommas(++done)} of ${withCommas(entries.length)}`);
          attempt(entry, () => {
            requireWithinLimit(entry, own);
            return takeInEntry(exchange, entry, contents, senderOf(placeOf(entry).machine));
          });
        }
      });
    }
  }
  return receipt;
}

function takeInEntry(
  { home, remote, isDryRun: dryRun }: Exchange,
  entry: string,
  contents: ReadonlyMap<string, ByteSource>,
  from: string,
): Received {
  const { kind } = entryOf(entry);
  const parcel = { label: entry, open: (name: string) => contents.get(`${entry}/${name}`) };
  // The content must be of its folder's project, or a sender could bring in one that this user has not named.
  const isExpected = (project: string): boolean => folderName(project) === placeOf(entry).project;
  if (kind === 'review') return { kind, from, ...takeInReview(home, parcel, { from, isExpected, dryRun }) };

  const place = ({ manifest }: View): undefined => {
    if (!isExpected(manifest.project)) throw new KitError('corrupt', `${entry} is of another project.`);
  };
  const [intake] = takeIn(home, [{ ...parcel, place }], {
    sender: { from, via: 'sync', source: remote.shown },
    dryRun,
  });
  if (!intake) throw new KitError('io', `${entry} was not taken in.`);
  const { outcome, id, sentId, project, title } = intake;
  return { kind, from, outcome, id, sentId, project, title };
}

function requireWithinLimit(entry: string, files: readonly ListedFile[]): void {
  if (sizeOf(files) <= MAX_ENTRY_BYTES) return;
  const [size, limit] = [sizeOf(files), MAX_ENTRY_BYTES].map(withCommas);
  throw new KitError('invalid_input', `${entry} has ${size} bytes; the limit is ${limit}.`);
}

function sizeOf(files: readonly ListedFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}
