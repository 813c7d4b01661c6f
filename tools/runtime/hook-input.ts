import { decodeText } from '../lib/encoding.ts';
import { KitError } from '../lib/errors.ts';
import { isObject, type JsonObject, tryParseJson } from '../lib/json.ts';
import { withCommas } from '../lib/wording.ts';

const MAX_BYTES = 64 << 20;
const DEADLINE_MS = 3_000;

/** The JSON object on stdin. Gives up in time where the harness never closes the stream. */
export async function readHookInput(): Promise<JsonObject> {
  const payload = tryParseJson(decodeText(await readUntilDeadline(process.stdin)));
  if (!isObject(payload)) throw new KitError('invalid_input', 'Standard input does not hold a JSON object.');
  return payload;
}

function readUntilDeadline(stream: NodeJS.ReadStream): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const finish = (error?: Error): void => {
      clearTimeout(timer);
      stream.destroy();
      if (error) reject(error);
      else resolve(Buffer.concat(chunks));
    };
    const timer = setTimeout(finish, DEADLINE_MS);
    stream.on('end', finish).on('error', finish);
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) finish(new KitError('invalid_input', `The input is over ${withCommas(MAX_BYTES)} bytes.`));
    });
  });
}
