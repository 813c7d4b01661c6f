import { asObject, isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';

/** A call's arguments, which come as an object, as JSON text, or as the bare text of a patch. That goes in `input`. */
export function toolInput(value: unknown): JsonObject {
  if (typeof value !== 'string') return asObject(value);
  const parsed = tryParseJson(value);
  if (isObject(parsed)) return parsed;
  return { input: typeof parsed === 'string' ? parsed : value };
}
