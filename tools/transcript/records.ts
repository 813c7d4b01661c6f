import { isObject, type JsonObject, tryParseJson } from '../lib/json/json.ts';
import { exceededJsonLimit } from '../lib/json/limits.ts';
import { decodeUtf8OrLegacy, withoutBom } from '../lib/text/encoding.ts';
import { type Line, linesOf } from '../lib/text/lines.ts';
import { type Damage, MAX_RECORD_BYTES, tally } from './damage.ts';
import { objectsOf } from './json-document.ts';
import { parseJsonLine } from './json-lines.ts';

/** How records lie in a file: one to a line, inside a JSON document, or as the lines of plain text. */
export type Layout = 'lines' | 'document' | 'text';

/** How far reading has come. Kept between calls, so that a file can be read in stretches. */
export interface Cursor extends Damage {
  lines: number;
  /** Until the first record, lines that are not JSON are a title, not damage. */
  inRecords: boolean;
}

export function* recordsOf(chunks: Iterable<Buffer>, layout: Layout, cursor: Cursor): Generator<JsonObject> {
  if (layout === 'document') {
    yield* documentRecords(chunks, cursor);
    return;
  }
  for (const line of linesOf(chunks, MAX_RECORD_BYTES)) {
    cursor.lines++;
    yield* layout === 'text' ? textRecords(line, cursor) : lineRecords(line, cursor);
  }
}

function lineRecords({ bytes }: Line, cursor: Cursor): readonly JsonObject[] {
  if (!bytes) {
    tally(cursor.oversized, cursor.lines);
    return [];
  }
  const { records, damaged, oversized } = parseJsonLine(bytes);
  cursor.inRecords ||= records.length > 0 || looksLikeARecord(bytes);
  if (oversized) tally(cursor.oversized, cursor.lines);
  else if (damaged && cursor.inRecords) tally(cursor.damaged, cursor.lines);
  return records;
}

function looksLikeARecord(bytes: Buffer): boolean {
  return bytes.includes(0) || bytes.includes('":') || bytes.includes('{"');
}

/** A lone CR ends a line too. */
function* textRecords({ bytes }: Line, cursor: Cursor): Generator<JsonObject> {
  if (!bytes) return tally(cursor.oversized, cursor.lines);
  const text = withoutBom(decodeUtf8OrLegacy(bytes)).replace(/(?<!\r)\r+$/, '');
  let start = 0;
  for (let end = text.indexOf('\r'); end >= 0; end = text.indexOf('\r', start)) {
    yield { line: text.slice(start, end) };
    start = end + 1;
  }
  yield { line: text.slice(start) };
}

function* documentRecords(chunks: Iterable<Buffer>, cursor: Cursor): Generator<JsonObject> {
  for (const { bytes, line } of objectsOf(chunks)) {
    const text = bytes && decodeUtf8OrLegacy(bytes);
    const record = text && tryParseJson(text);
    if (isObject(record)) yield record;
    else tally(text && !exceededJsonLimit(text) ? cursor.damaged : cursor.oversized, line);
  }
}

export function startOfFile(damage: Damage): Cursor {
  return { damaged: damage.damaged, oversized: damage.oversized, lines: 0, inRecords: false };
}
