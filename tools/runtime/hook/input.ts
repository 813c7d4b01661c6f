import type { Input } from '../../lib/cli/io.ts';
import { KitError } from '../../lib/errors/errors.ts';
import { isObject, type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { decodeText } from '../../lib/text/encoding.ts';
import { withCommas } from '../../lib/text/wording.ts';

const MAX_BYTES = 64 << 20;
const DEADLINE_MS = 3_000;

/** The JSON object on stdin. A harness runs the tool when its hook is late, so the end is not awaited for long. */
export async function readHookInput(stdin: Input): Promise<JsonObject> {
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): boolean => {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    return size <= MAX_BYTES;
  };
  await stdin.readWithin(DEADLINE_MS, keep);
  if (size > MAX_BYTES) throw new KitError('invalid_input', `The input is over ${withCommas(MAX_BYTES)} bytes.`);
  const payload = tryParseJson(decodeText(Buffer.concat(chunks)));
  if (!isObject(payload)) throw new KitError('invalid_input', 'Standard input does not hold a JSON object.');
  return payload;
}
