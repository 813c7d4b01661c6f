import type { JsonObject } from '../../../../tools/lib/json/json.ts';

/** One vendor's wire format, translated to and from the words that the suites use. */
export interface Protocol {
  /** Matches the path of a request for a completion. */
  readonly path: RegExp;
  read(body: JsonObject, path: string): Conversation;
  /** The server-sent events that carry a reply. An event with a `type` is also named by it. */
  stream(reply: NumberedReply, model: string): (JsonObject | '[DONE]')[];
  /** The reply as one object, for a request that asked for no stream. */
  whole?(reply: NumberedReply, model: string): JsonObject;
  isStreamed(body: JsonObject, path: string): boolean;
}

export interface Conversation {
  readonly model: string;
  /** The names of the tools on offer. */
  readonly tools: readonly string[];
  /** In order, one for each block of content. */
  readonly parts: readonly Part[];
}

export interface Part {
  readonly kind: 'system' | 'user' | 'assistant' | 'reasoning' | 'call' | 'result';
  /** For a call, its arguments as JSON. */
  readonly text: string;
  readonly tool?: string;
  readonly callId?: string;
}

export interface Call {
  readonly name: string;
  /** A string goes to a free-form tool, where the protocol has those. */
  readonly input: JsonObject | string;
}

export interface Reply {
  readonly text?: string;
  readonly reasoning?: string;
  readonly calls?: readonly Call[];
  /** Refuses the request with this HTTP status, and `text` as the reason. */
  readonly status?: number;
  /** A refusal's `error`, where a harness knows it only in its vendor's own form. */
  readonly error?: JsonObject;
}

export interface NumberedReply extends Reply {
  readonly id: string;
  readonly calls: readonly (Call & { readonly id: string })[];
}

export const USAGE = { input: 100, output: 20 };

/** Content that is a string, or a list of blocks that hold `text`. */
export function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  if (typeof content === 'object' && content !== null) return 'text' in content ? textOf(content.text) : '';
  return typeof content === 'string' ? content : '';
}

export function kindOfRole(role: unknown): Part['kind'] {
  if (role === 'assistant' || role === 'model') return 'assistant';
  return role === 'user' ? 'user' : 'system';
}
