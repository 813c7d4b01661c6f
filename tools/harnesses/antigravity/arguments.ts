import { asObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';

const OPENS_AS_JSON = /^(?:["[{]|(?:-?[\d.]+|true|false|null)$)/;
const WHOLE_CHARACTERS = /^"(?:[^"\\\n]|\\[^u\n]|\\u[\da-f]{4})*/;
const MAX_CUT_COMMAND = 4000;
const CUT = /\n<truncated \d+ bytes>$/;

/** `transcript.jsonl` encodes each value as JSON once more, and then cuts a long one. */
export function argumentsOf(call: JsonObject): JsonObject {
  const given = asObject(call.args);
  const entries = Object.entries(given);
  const encoded = entries.filter(([, value]) => typeof value === 'string' && OPENS_AS_JSON.test(value));
  // In the full log too, a value here and there opens with a quote.
  if (encoded.length <= entries.length / 2) return given;
  return { ...given, ...Object.fromEntries(encoded.map(([name, value]) => [name, decoded(name, String(value))])) };
}

/**
 * A value that the log has cut is left out. A command keeps its start, followed by `$UNKNOWN`, which then takes the
 * exit code.
 */
function decoded(name: string, encoded: string): unknown {
  if (!CUT.test(encoded)) return tryParseJson(encoded);
  const start = name === 'CommandLine' ? WHOLE_CHARACTERS.exec(encoded.slice(0, MAX_CUT_COMMAND))?.[0] : undefined;
  return start && `${tryParseJson(`${start}"`) ?? ''}\n$UNKNOWN`;
}
