// Some harnesses keep a session as one indented JSON document around a list of messages, and write it anew at every
// step. Taken apart into a header and the list's items, it can be read at its ends, cut short, or at any size.
import {
  type ByteSource,
  bufferSource,
  chunksOf,
  openFile,
  readRange,
  spool,
  withFile,
} from '../../lib/files/byte-source.ts';
import { exceededJsonLimit, MAX_JSON_VALUES } from '../../lib/json/limits.ts';
import { MAX_RECORD_BYTES } from '../../transcript/damage.ts';
import { objectsOf } from '../../transcript/json-document.ts';
import type { StoredSession } from '../contract/store.ts';

const END_BYTES = 64 << 10;
const ITEM_START = '\n    {';
const LIST_END = '\n  ]';
/** An item that the document cuts short or that is too large. It is counted as a damaged line. */
const DAMAGED_ITEM = '{"":';

interface Outline {
  /** The fields around the list, as a record whose list is empty. */
  readonly header: string;
  readonly listStart: number;
  /** Absent where the list does not end near the end of the file. */
  readonly listEnd: number | undefined;
  readonly isComplete: boolean;
}

/** The format's reader must take the items both inside the first record and as records of their own. */
export function listingDocument(file: string, listKey: string): Pick<StoredSession, 'open' | 'openEnds'> {
  const open = (): ByteSource => withFile(file, (source) => takenApart(source, listKey)) ?? openFile(file);
  return { open, openEnds: () => withFile(file, (source) => endsOf(source, listKey)) ?? open() };
}

/** `undefined` where the document can be read as it is. */
function takenApart(source: ByteSource, listKey: string): ByteSource | undefined {
  const outline = outlineOf(source, listKey);
  if (!outline || (outline.isComplete && fitsOneRecord(source))) return undefined;
  const { header, listStart, listEnd = source.size } = outline;
  function* lines(): Generator<string> {
    yield header;
    yield* itemsIn(source, listStart, listEnd);
  }
  return spool(source.name, lines());
}

function fitsOneRecord(source: ByteSource): boolean {
  // A value takes a byte at least, so a smaller document need not be looked through.
  if (source.size <= MAX_JSON_VALUES) return true;
  return source.size <= MAX_RECORD_BYTES && !exceededJsonLimit(readRange(source, 0, source.size).toString());
}

/** `undefined` where the ends are most of the document, or hold too few whole items to describe it. */
function endsOf(source: ByteSource, listKey: string): ByteSource | undefined {
  const outline = source.size > 3 * END_BYTES ? outlineOf(source, listKey) : undefined;
  if (outline?.listEnd === undefined) return undefined;
  const { header, listStart, listEnd } = outline;
  const headEnd = readRange(source, 0, END_BYTES).lastIndexOf(ITEM_START);
  const tailFrom = listEnd - END_BYTES;
  const firstInTail = readRange(source, tailFrom, listEnd).indexOf(ITEM_START);
  const first = [...itemsIn(source, listStart, headEnd)];
  const last = firstInTail < 0 ? [] : [...itemsIn(source, tailFrom + firstInTail, listEnd)];
  if (first.length === 0 || last.length < 2) return undefined;
  return bufferSource(source.name, Buffer.from([header, ...first, ...last].join('')));
}

function outlineOf(source: ByteSource, listKey: string): Outline | undefined {
  const head = readRange(source, 0, END_BYTES);
  const opening = `\n  "${listKey}": [`;
  if (!head.includes(opening)) return undefined;
  const listStart = head.indexOf(opening) + opening.length;
  const tailFrom = Math.max(listStart, source.size - END_BYTES);
  const tail = readRange(source, tailFrom, source.size);
  const endInTail = tail.indexOf(LIST_END);
  const isComplete = tail.includes('\n}');
  const closing = isComplete && endInTail >= 0 ? tail.subarray(endInTail) : ']}';
  const listEnd = endInTail < 0 ? undefined : tailFrom + endInTail;
  return { header: asLine(`${head.subarray(0, listStart)}${closing}`), listStart, listEnd, isComplete };
}

function* itemsIn(source: ByteSource, from: number, to: number): Generator<string> {
  for (const { bytes } of objectsOf(chunksOf(source, from, to))) yield asLine(bytes?.toString() ?? DAMAGED_ITEM);
}

function asLine(json: string): string {
  return `${json.replace(/[\r\n]\s*/g, '')}\n`;
}
