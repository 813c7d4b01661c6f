import fs from 'node:fs';
import { decodeText } from '../lib/encoding.ts';
import { unlessMissing } from '../lib/errors.ts';
import { asObject, type JsonObject, tryParseJson } from '../lib/json.ts';

/** One of a harness's own JSON files. If it is missing or does not parse, it says nothing. */
export function readHarnessJson(file: string): JsonObject {
  const bytes = unlessMissing(() => fs.readFileSync(file));
  return asObject(bytes && tryParseJson(decodeText(bytes)));
}
