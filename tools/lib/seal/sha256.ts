import { createRequire } from 'node:module';

type Crypto = typeof import('node:crypto');

let crypto: Crypto | undefined;

/** Lower-case hex. The one-shot `hash` is much cheaper for short inputs, but Node 18 lacks it. */
export function sha256(data: string | Uint8Array): string {
  // Loaded on first use: it takes a sixth as long as starting Node, and most calls of a hook hash nothing.
  crypto ??= createRequire(import.meta.url)('node:crypto') as Crypto;
  return crypto.hash ? crypto.hash('sha256', data) : crypto.createHash('sha256').update(data).digest('hex');
}
