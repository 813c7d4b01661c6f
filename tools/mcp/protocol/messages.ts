import { asObject, isObject, type JsonObject } from '../../lib/json/json.ts';

export const RPC_ERRORS = {
  parse: -32700,
  invalidRequest: -32600,
  unknownMethod: -32601,
  invalidParams: -32602,
  internal: -32603,
  unsupportedRevision: -32022,
} as const;

export type RequestId = string | number;

export type Message =
  | { readonly kind: 'request'; readonly id: RequestId; readonly method: string; readonly params: JsonObject }
  | { readonly kind: 'notification'; readonly method: string; readonly params: JsonObject }
  | { readonly kind: 'response'; readonly id: RequestId | undefined; readonly result: JsonObject }
  | { readonly kind: 'invalid'; readonly id: RequestId | undefined; readonly fault: string };

/** A fault in how the protocol was used. A tool that fails answers with a result instead, which the model gets to see. */
export class RpcError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(kind: keyof typeof RPC_ERRORS, message: string, data?: unknown) {
    super(message);
    this.code = RPC_ERRORS[kind];
    this.data = data;
  }
}

export function readMessage(value: unknown): Message {
  const message = asObject(value);
  const { method, params = {} } = message;
  const id = asRequestId(message.id);
  // Not even a faulty response is answered: two peers could go on for ever.
  if (method === undefined && ('result' in message || 'error' in message)) {
    return { kind: 'response', id, result: asObject(message.result) };
  }
  const invalid = (fault: string): Message => ({ kind: 'invalid', id, fault });
  if (message.jsonrpc !== '2.0') return invalid('A message is an object whose "jsonrpc" is "2.0".');
  if (typeof method !== 'string') return invalid('"method" must be a string.');
  if (params !== null && !isObject(params)) return invalid('"params" must be an object.');
  if (!('id' in message)) return { kind: 'notification', method, params: asObject(params) };
  if (id === undefined) return invalid('"id" must be a string or a number.');
  return { kind: 'request', id, method, params: asObject(params) };
}

export function asRequestId(value: unknown): RequestId | undefined {
  return typeof value === 'string' || typeof value === 'number' ? value : undefined;
}

/** MCP leaves out an id that could not be read, where plain JSON-RPC would write `null`. */
export function errorResponse(id: RequestId | undefined, { code, message, data }: RpcError): object {
  return { jsonrpc: '2.0', id, error: { code, message, data } };
}
