import type { Hash } from 'node:crypto';
import { nodeCrypto } from '../process/slow-builtins.ts';

/** Lower-case hex. The one-shot `hash` is much cheaper for short inputs, but Node 18 lacks it. */
export function sha256(data: string | Uint8Array): string {
  return nodeCrypto().hash?.('sha256', data) ?? startSha256().update(data).digest('hex');
}

/** For data that comes in pieces. */
export function startSha256(): Hash {
  return nodeCrypto().createHash('sha256');
}
