import type { IncomingMessage } from 'node:http';
import { nodeCrypto } from '../../lib/process/slow-builtins.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { Failure } from './failure.ts';

const OWN_NAMES = ['127.0.0.1', 'localhost'];

/** Throws `FORBIDDEN` unless the request was addressed to us, comes from no other site, and has this run's token. */
export function admit(request: IncomingMessage, query: URLSearchParams, token: string): void {
  const { host = '', origin } = request.headers;
  // A site that points its own name at loopback still sends that name.
  const ownHosts = OWN_NAMES.map((name) => new URL(`http://${name}:${request.socket.localPort}`).host);
  if (!ownHosts.includes(host.toLowerCase())) throw new Failure('FORBIDDEN', "The Host header is not the panel's.");
  if (origin !== undefined && origin !== `http://${host.toLowerCase()}`) {
    throw new Failure('FORBIDDEN', 'The request comes from another site.');
  }
  if (!presentedTokens(request, query).some((presented) => isSame(presented, token))) {
    throw new Failure('FORBIDDEN', 'The token is missing or from an earlier run. Open the address that was printed.');
  }
}

/** Never a cookie: a browser would send it to every other port of this host too. */
function presentedTokens({ headers }: IncomingMessage, query: URLSearchParams): string[] {
  const bearer = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
  return [query.get('token'), bearer, headers['x-handoff-token']].filter((value) => typeof value === 'string');
}

function isSame(presented: string, token: string): boolean {
  return nodeCrypto().timingSafeEqual(Buffer.from(sha256(presented)), Buffer.from(sha256(token)));
}
