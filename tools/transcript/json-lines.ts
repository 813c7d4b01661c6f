import { decodeUtf8OrLegacy, withoutBom } from '../lib/encoding.ts';
import { asObjects, isObject, type JsonObject, tryParseJson } from '../lib/json.ts';

const BACKSLASH = 92;

export interface ParsedLine {
  readonly records: readonly JsonObject[];
  readonly damaged: boolean;
}

/** The records on one line of JSONL: usually one, and whatever is intact where the line is damaged. */
export function parseJsonLine(bytes: Buffer): ParsedLine {
  const text = decodeUtf8OrLegacy(bytes);
  const value = tryParseJson(text);
  if (isObject(value)) return { records: [value], damaged: false };
  if (Array.isArray(value)) return { records: asObjects(value), damaged: !value.every(isObject) };

  const pieces = text.split(/\0+/).map((piece) => withoutBom(piece).trim());
  const salvaged = pieces.filter((piece) => piece !== '').map(recordsAtEnd);
  return {
    records: salvaged.flatMap(({ records }) => records),
    damaged: pieces.length > 1 || salvaged.some(({ damaged }) => damaged),
  };
}

/**
 * A writer that died mid-record leaves a stump, and the next record is appended right behind it. The stump may end
 * inside a string, so only a scan from the right can tell where the whole records begin.
 */
function recordsAtEnd(text: string): ParsedLine {
  const records: JsonObject[] = [];
  let rest = text.replace(/,$/, '');
  while (rest.endsWith('}')) {
    const start = matchingBrace(rest);
    const record = start < 0 ? undefined : tryParseJson(rest.slice(start));
    if (!isObject(record) || isNestedValue(rest, start, record)) break;
    records.push(record);
    rest = rest.slice(0, start).trimEnd();
  }
  return { records: records.reverse(), damaged: rest !== '' };
}

/** A stump may also end right after one of its own objects. A true record opens with the same key as the stump. */
function isNestedValue(text: string, start: number, record: JsonObject): boolean {
  const followsPunctuation = /(?:":|[,[])\s*$/.test(text.slice(Math.max(0, start - 8), start));
  return followsPunctuation && !text.startsWith(`{${JSON.stringify(Object.keys(record)[0])}`);
}

function matchingBrace(text: string): number {
  let depth = 0;
  let inString = false;
  for (let index = text.length - 1; index >= 0; index--) {
    const character = text[index];
    if (character === '"' && !isEscaped(text, index)) inString = !inString;
    if (inString) continue;
    if (character === '}') depth++;
    if (character === '{' && --depth === 0) return index;
  }
  return -1;
}

function isEscaped(text: string, index: number): boolean {
  let backslashes = 0;
  while (text.charCodeAt(index - backslashes - 1) === BACKSLASH) backslashes++;
  return backslashes % 2 === 1;
}
