import { asObjects, isObject, type JsonObject, tryParseJson } from '../lib/json/json.ts';
import { exceededJsonLimit, isEscaped } from '../lib/json/limits.ts';
import { decodeUtf8OrLegacy, withoutBom } from '../lib/text/encoding.ts';

export interface ParsedLine {
  readonly records: readonly JsonObject[];
  readonly damaged: boolean;
  /** It nests too deep, or holds too many values, to be parsed. */
  readonly oversized?: boolean;
}

/** The records on one line of JSONL: usually one, and whatever is intact where the line is damaged. */
export function parseJsonLine(bytes: Buffer): ParsedLine {
  const text = decodeUtf8OrLegacy(bytes);
  // A failed parse costs ten times a good one, and a file that is no transcript would fail on every line.
  const value = /[}\]]/.test(text.trimEnd().slice(-1)) ? tryParseJson(text) : undefined;
  if (isObject(value)) return { records: [value], damaged: false };
  if (Array.isArray(value)) return { records: asObjects(value), damaged: !value.every(isObject) };
  if (exceededJsonLimit(text)) return { records: [], damaged: true, oversized: true };

  const records: JsonObject[] = [];
  let damaged = text.includes('\0');
  for (const [piece] of text.matchAll(/[^\0\r]+/g)) {
    const salvaged = recordsAtEnd(takeRecordsAtStart(withoutBom(piece).trim(), records));
    for (const record of salvaged.records) records.push(record);
    damaged ||= salvaged.damaged;
  }
  return { records, damaged };
}

/** Where a newline was lost, a damaged line may start with whole records. Adds them, and returns the rest of it. */
function takeRecordsAtStart(text: string, records: JsonObject[]): string {
  let rest = text;
  while (rest.startsWith('{')) {
    const end = matchingBrace(rest, 0, 1) + 1;
    const record = end === 0 ? undefined : tryParseJson(rest.slice(0, end));
    if (!isObject(record)) break;
    records.push(record);
    rest = rest.slice(end).replace(/^[\s,]+/, '');
  }
  return rest;
}

/**
 * A writer that crashes leaves half a record, and the next record is appended on the same line. The half may end
 * inside a string, so only a scan from the right can tell where the whole records begin.
 */
function recordsAtEnd(text: string): ParsedLine {
  const records: JsonObject[] = [];
  let rest = text.replace(/,$/, '');
  while (rest.endsWith('}')) {
    const start = matchingBrace(rest, rest.length - 1, -1);
    const record = start < 0 ? undefined : tryParseJson(rest.slice(start));
    if (!isObject(record) || isNestedValue(rest, start, record)) break;
    records.push(record);
    rest = rest.slice(0, start).trimEnd();
  }
  return { records: records.reverse(), damaged: rest !== '' };
}

/**
 * A half-written record may end right after an object nested in it, which then looks like a whole record.
 * A real one starts with the same key as the half-written one does.
 */
function isNestedValue(text: string, start: number, record: JsonObject): boolean {
  const followsPunctuation = /(?:":|[,[])\s*$/.test(text.slice(Math.max(0, start - 8), start));
  return followsPunctuation && !text.startsWith(`{${JSON.stringify(Object.keys(record)[0])}`);
}

/** The partner of the brace at `from`, looking in the direction of `step`; or -1. */
function matchingBrace(text: string, from: number, step: 1 | -1): number {
  let depth = 0;
  let inString = false;
  for (let index = from; index >= 0 && index < text.length; index += step) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) inString = !inString;
    if (inString) continue;
    if (character === text[from]) depth++;
    else if ((character === '{' || character === '}') && --depth === 0) return index;
  }
  return -1;
}
