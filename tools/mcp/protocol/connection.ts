import { messageOf } from '../../lib/errors/errors.ts';
import { type JsonObject, tryParseJson } from '../../lib/json/json.ts';
import { asRequestId, errorResponse, type RequestId, RpcError, readMessage } from './messages.ts';

const CLIENT_PATIENCE_MS = 5_000;

export interface Request {
  readonly method: string;
  readonly params: JsonObject;
  /** Aborted once the client has cancelled the request, or has gone. */
  readonly signal: AbortSignal;
  /** Sends a request of our own. An error, or no answer in time, gives an empty result. */
  askClient(method: string): Promise<JsonObject>;
}

export interface Server {
  answer(request: Request): Promise<object>;
  notice(method: string): void;
  takesBatches(): boolean;
}

/** JSON-RPC with one client: requests are answered side by side, each as soon as it is done. */
export class Connection {
  readonly #running = new Map<RequestId, AbortController>();
  readonly #asked = new Map<RequestId | undefined, (result: JsonObject) => void>();
  readonly #server: Server;
  readonly #send: (message: object) => void;
  readonly #log: (message: string) => void;
  #questions = 0;

  constructor(server: Server, send: (message: object) => void, log: (message: string) => void) {
    this.#server = server;
    this.#send = send;
    this.#log = log;
  }

  async receive(line: string): Promise<void> {
    const value = tryParseJson(line);
    const reply = await (Array.isArray(value) ? this.#replyToBatch(value) : this.#replyTo(value));
    if (reply) this.#send(reply);
  }

  close(): void {
    for (const request of this.#running.values()) request.abort('closed');
    for (const settle of this.#asked.values()) settle({});
  }

  async #replyToBatch(values: unknown[]): Promise<object | undefined> {
    if (values.length === 0 || !this.#server.takesBatches()) {
      return errorResponse(undefined, new RpcError('invalidRequest', 'Send one message a line, not a list.'));
    }
    const replies = (await Promise.all(values.map((value) => this.#replyTo(value)))).filter(Boolean);
    return replies.length > 0 ? replies : undefined;
  }

  async #replyTo(value: unknown): Promise<object | undefined> {
    if (value === undefined) return errorResponse(undefined, new RpcError('parse', 'The line is not JSON.'));
    const message = readMessage(value);
    if (message.kind === 'invalid') return errorResponse(message.id, new RpcError('invalidRequest', message.fault));
    if (message.kind === 'request') return this.#answer(message.id, message.method, message.params);
    if (message.kind === 'response') this.#asked.get(message.id)?.(message.result);
    else if (message.method === 'notifications/cancelled') this.#cancel(asRequestId(message.params.requestId));
    else this.#server.notice(message.method);
    return undefined;
  }

  async #answer(id: RequestId, method: string, params: JsonObject): Promise<object | undefined> {
    if (this.#running.has(id)) {
      return errorResponse(id, new RpcError('invalidRequest', 'A request with this id is still running.'));
    }
    const controller = new AbortController();
    const { signal } = controller;
    this.#running.set(id, controller);
    try {
      const result = await this.#server.answer({ method, params, signal, askClient: (asked) => this.#ask(asked) });
      return signal.reason === 'cancelled' ? undefined : { jsonrpc: '2.0', id, result };
    } catch (error) {
      if (signal.reason === 'cancelled') return undefined;
      if (error instanceof RpcError) return errorResponse(id, error);
      // A call that was ended because the client has gone is no fault.
      if (signal.aborted) return undefined;
      this.#log(`handoff mcp: internal error: ${error instanceof Error ? error.stack : String(error)}`);
      return errorResponse(id, new RpcError('internal', messageOf(error)));
    } finally {
      this.#running.delete(id);
    }
  }

  #cancel(id: RequestId | undefined): void {
    if (id !== undefined) this.#running.get(id)?.abort('cancelled');
  }

  #ask(method: string): Promise<JsonObject> {
    const id = `server-${++this.#questions}`;
    return new Promise((resolve) => {
      const settle = (result: JsonObject): void => {
        clearTimeout(timer);
        this.#asked.delete(id);
        resolve(result);
      };
      const timer = setTimeout(settle, CLIENT_PATIENCE_MS, {});
      this.#asked.set(id, settle);
      this.#send({ jsonrpc: '2.0', id, method });
    });
  }
}
