import * as crypto from 'node:crypto';

/** Lower-case hex. The one-shot `hash` is much cheaper for short inputs, but Node 18 lacks it. */
export function sha256(data: string | Uint8Array): string {
  return crypto.hash ? crypto.hash('sha256', data) : crypto.createHash('sha256').update(data).digest('hex');
}
