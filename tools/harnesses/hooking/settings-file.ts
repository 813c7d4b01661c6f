import fs from 'node:fs';
import { unlessMissing } from '../../lib/errors/errors.ts';
import { asPlainJson } from '../../lib/json/comments.ts';
import { asObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { exceededJsonLimit } from '../../lib/json/limits.ts';
import { decodeText } from '../../lib/text/encoding.ts';

/** One of a harness's own JSON files, with or without comments. If it is missing, too large or not JSON, it says nothing. */
export function readHarnessJson(file: string): JsonObject {
  const bytes = unlessMissing(() => fs.readFileSync(file));
  const text = bytes ? decodeText(bytes) : '';
  return exceededJsonLimit(text) ? {} : asObject(tryParseJson(asPlainJson(text)));
}
