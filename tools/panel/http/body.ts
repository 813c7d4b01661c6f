import type { IncomingMessage } from 'node:http';
import { tryParseJson } from '../../lib/json/json.ts';
import { withCommas } from '../../lib/text/wording.ts';
import { Failure } from './failure.ts';

/** Holds the longest supplement even where every character is written as two escapes. */
const MAX_BODY_BYTES = 64 << 10;
const CONTENT_TOO_LARGE = 413;

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const body = tryParseJson((await readWithinCap(request)).toString());
  if (body === undefined) throw new Failure('BAD_BODY', 'The body is not JSON.');
  return body;
}

/** Past the cap the rest is dropped as it comes, since a sender that is cut off would never see the answer. */
function readWithinCap(request: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_BODY_BYTES) chunks.push(chunk);
      else
        reject(new Failure('BAD_BODY', `The body is over ${withCommas(MAX_BODY_BYTES)} bytes.`, {}, CONTENT_TOO_LARGE));
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', () => reject(new Failure('BAD_BODY', 'The body was cut short.')));
  });
}
