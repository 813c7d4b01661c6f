// A call is stored up to five times: in `toolCalls` as scheduled and as done, and as parts of messages and their copies.
import path from 'node:path';
import { asLabel, asObject, asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import type { ConversationSink } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';
import { functionResponses } from '../families/gemini-cli/content-parts.ts';
import { type ById, recall, remember, take } from '../reading/by-id.ts';
import type { Message } from './message.ts';
import { callTurn, resultTurns } from './tools.ts';

const FINAL_STATUSES: readonly unknown[] = ['success', 'error', 'cancelled'];

export class ToolCalls {
  readonly #conversation: ConversationSink;
  /** How many calls with each id have no result yet. */
  readonly #open: ById<number>;
  readonly #sessionFile: string;

  constructor(conversation: ConversationSink, open: ById<number>, sessionFile: string) {
    this.#conversation = conversation;
    this.#open = open;
    this.#sessionFile = sessionFile;
  }

  /** The calls and results in this version of a message that are not in the conversation yet. */
  newTurns({ id, toolCalls, parts }: Message, version: string): Turn[] {
    const recorded = toolCalls.map(
      (call, index): JsonObject => ({ ...call, id: asString(call.id) ?? `${id}-${index}` }),
    );
    const inParts = parts.map(({ functionCall }) => functionCall).filter(isObject);
    const answeredInParts = parts.flatMap((part) =>
      functionResponses([part]).map(({ callId, tool }) => ({ id: callId, name: tool, result: part })),
    );
    return [
      // Older releases gather calls that ran one after another in one message, so each keeps its result behind it.
      ...recorded.flatMap((call) => [
        // Some providers use an id again, so a recorded call is known by its message as well.
        ...this.#opened(call, `${version} ${asLabel(call.id)}`),
        ...(FINAL_STATUSES.includes(call.status) || call.result ? this.#closed(call) : []),
      ]),
      ...inParts.flatMap((call) => this.#opened(call, `call ${asString(call.id)}`)),
      ...answeredInParts.flatMap((call) => this.#closed(call)),
    ];
  }

  #opened(call: JsonObject, knownAs: string): Turn[] {
    const id = asString(call.id);
    if (id === undefined || this.#conversation.positionOf(knownAs) !== undefined) return [];
    this.#conversation.mark(knownAs);
    this.#conversation.mark(`call ${id}`);
    remember(this.#open, id, (recall(this.#open, id) ?? 0) + 1);
    return [callTurn(id, asString(call.name) ?? 'unknown', asObject(call.args))];
  }

  #closed(call: JsonObject): Turn[] {
    const id = asString(call.id);
    const open = take(this.#open, id);
    if (open === undefined) return [];
    if (open > 1) remember(this.#open, id, open - 1);
    return [...resultTurns(call), ...this.#subagentTurns(asString(call.agentId))];
  }

  #subagentTurns(id: string | undefined): Turn[] {
    if (id === undefined) return [];
    const parent = this.#conversation.info.id ?? '';
    const arePlainNames = [parent, id].every((name) => /^[\w-]+$/.test(name));
    const source = arePlainNames ? path.join(path.dirname(this.#sessionFile), parent, `${id}.jsonl`) : undefined;
    return [{ kind: 'subagent', text: '', subagent: { id, source } }];
  }
}
