import { asObject, type JsonObject, tryParseJson } from '../../../lib/json/json.ts';

/** Most fields that hold an object hold it as JSON text. */
export function decoded(value: unknown): JsonObject {
  return asObject(typeof value === 'string' ? tryParseJson(value) : value);
}
