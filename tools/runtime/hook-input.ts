import { readSync } from 'node:fs';
import { hasErrorCode, KitError } from '../lib/errors/errors.ts';
import { isObject, type JsonObject, tryParseJson } from '../lib/json/json.ts';
import { sleepSync } from '../lib/process/sleep.ts';
import { decodeText } from '../lib/text/encoding.ts';
import { withCommas } from '../lib/text/wording.ts';

const STDIN = 0;
const CHUNK_BYTES = 1 << 16;
const MAX_BYTES = 64 << 20;
const DEADLINE_MS = 3_000;

/** The JSON object on stdin. A harness runs the tool when its hook is late, so the end is not awaited for long. */
export async function readHookInput(): Promise<JsonObject> {
  const chunks: Buffer[] = [];
  let size = 0;
  const keep = (chunk: Buffer): boolean => {
    chunks.push(Buffer.from(chunk));
    size += chunk.length;
    return size <= MAX_BYTES;
  };
  if (makeNonBlocking()) poll(keep);
  else await listen(keep);
  if (size > MAX_BYTES) throw new KitError('invalid_input', `The input is over ${withCommas(MAX_BYTES)} bytes.`);
  const payload = tryParseJson(decodeText(Buffer.concat(chunks)));
  if (!isObject(payload)) throw new KitError('invalid_input', 'Standard input does not hold a JSON object.');
  return payload;
}

/**
 * `process.stdin` would do this too, but loading its streams takes a fifth as long as starting Node. The handle under
 * it is no public API, so where it fails or is gone, the stream is used after all.
 */
function makeNonBlocking(): boolean {
  if (process.platform === 'win32') return false;
  try {
    const { Pipe, constants } = Reflect.get(process, 'binding')('pipe_wrap');
    return !new Pipe(constants.SOCKET).open(STDIN);
  } catch {
    return false;
  }
}

function poll(keep: (chunk: Buffer) => boolean): void {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (const deadline = Date.now() + DEADLINE_MS; Date.now() < deadline; ) {
    try {
      const size = readSync(STDIN, buffer);
      if (size === 0 || !keep(buffer.subarray(0, size))) return;
    } catch (error) {
      if (!hasErrorCode(error, 'EAGAIN')) throw error;
      sleepSync(1);
    }
  }
}

function listen(keep: (chunk: Buffer) => boolean): Promise<void> {
  const { stdin } = process;
  const timer = setTimeout(() => stdin.destroy(), DEADLINE_MS);
  return new Promise<void>((resolve, reject) => {
    stdin.on('data', (chunk: Buffer) => keep(chunk) || stdin.destroy());
    stdin.on('end', resolve).on('close', resolve).on('error', reject);
  }).finally(() => clearTimeout(timer));
}
