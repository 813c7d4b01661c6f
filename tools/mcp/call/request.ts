import type { JsonObject } from '../../lib/json/json.ts';
import type { Schema } from '../../lib/json/schema.ts';

/** What the server hands to the process that answers a call. */
export interface ToolCall {
  readonly tool: string;
  /** The caller's arguments, not yet checked. */
  readonly input: JsonObject;
  /** The folders that are served, the usual one first. There may be none. */
  readonly folders: readonly string[];
  /** The name that the client gives itself. */
  readonly client?: string;
}

export const CALL_SCHEMA: Schema = {
  type: 'object',
  required: ['tool', 'input', 'folders'],
  properties: {
    tool: { type: 'string' },
    input: { type: 'object' },
    folders: { type: 'array', items: { type: 'string' } },
    client: { type: 'string' },
  },
};

export interface Answer {
  readonly text: string;
  readonly isError: boolean;
}
