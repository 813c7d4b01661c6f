// Since 2026-07-28 each request says who sends it. Before that, an `initialize` handshake said so once.
import { asObject, asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import { RpcError } from './messages.ts';

const STATELESS_REVISIONS = ['2026-07-28'];
const LAST_WITH_HANDSHAKE = '2025-11-25';
export const ONLY_REVISION_WITH_BATCHES = '2025-03-26';
const HANDSHAKE_REVISIONS = [LAST_WITH_HANDSHAKE, '2025-06-18', ONLY_REVISION_WITH_BATCHES, '2024-11-05'];
export const REVISIONS = [...STATELESS_REVISIONS, ...HANDSHAKE_REVISIONS];

export const META = {
  revision: 'io.modelcontextprotocol/protocolVersion',
  capabilities: 'io.modelcontextprotocol/clientCapabilities',
  client: 'io.modelcontextprotocol/clientInfo',
  server: 'io.modelcontextprotocol/serverInfo',
} as const;

export interface Client {
  readonly revision: string;
  readonly name: string | undefined;
  readonly hasRoots: boolean;
}

export function isStateless({ revision }: Client): boolean {
  return STATELESS_REVISIONS.includes(revision);
}

/** A client that asks for a revision which we do not know is offered our latest, and may hang up. */
export function clientOfHandshake({ protocolVersion, capabilities, clientInfo }: JsonObject): Client {
  if (typeof protocolVersion !== 'string') throw new RpcError('invalidParams', '"protocolVersion" must be a string.');
  const revision = HANDSHAKE_REVISIONS.includes(protocolVersion) ? protocolVersion : LAST_WITH_HANDSHAKE;
  return describe(revision, capabilities, clientInfo);
}

/** By the request's own `_meta`, else by the handshake. */
export function clientOfRequest(params: JsonObject, greeted: Client | undefined): Client {
  const meta = asObject(params._meta);
  const [revision, capabilities] = [meta[META.revision], meta[META.capabilities]];
  if (greeted && (revision === undefined || revision === greeted.revision)) return greeted;
  if (typeof revision === 'string' && !REVISIONS.includes(revision)) {
    const data = { supported: REVISIONS, requested: revision };
    throw new RpcError('unsupportedRevision', 'Unsupported protocol version', data);
  }
  if (typeof revision === 'string' && STATELESS_REVISIONS.includes(revision) && isObject(capabilities)) {
    return describe(revision, capabilities, meta[META.client]);
  }
  throw new RpcError(
    'invalidParams',
    `Send "initialize" first, or give "_meta" a "${META.revision}" of ${STATELESS_REVISIONS.join(' or ')} and "${META.capabilities}".`,
  );
}

function describe(revision: string, capabilities: unknown, info: unknown): Client {
  return { revision, name: asString(asObject(info).name), hasRoots: isObject(asObject(capabilities).roots) };
}
