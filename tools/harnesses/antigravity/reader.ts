import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asInteger, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { placeOf } from './folders.ts';
import { readSessionInfo } from './session-info.ts';
import { plainTurnsOf } from './steps.ts';
import { newToolState, type ToolState, Tools } from './tools.ts';
import { modelChosenIn } from './user-input.ts';

/** A result's type names its tool, and tools come and go. It always opens with its times, though. */
const OPENS_A_RESULT = /^Created At: /;

export interface ReaderState {
  readonly tools: ToolState;
  lastIndex: number;
}

export class AntigravityReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #tools: Tools;

  constructor(conversation: ConversationSink, named: ByteSource, saved: ReaderState | undefined) {
    this.state = saved ?? { tools: newToolState(), lastIndex: -1 };
    this.#conversation = conversation;
    this.#tools = new Tools(this.state.tools, placeOf(named.name)?.root, (message) => conversation.warn(message));
    readSessionInfo(named, conversation.info);
  }

  read(step: JsonObject): void {
    const conversation = this.#conversation;
    const index = asInteger(step.step_index) ?? this.state.lastIndex + 1;
    if (step.type === 'USER_INPUT') this.#beginRequest(step, index);
    if (index !== this.state.lastIndex + 1) this.#tools.noteGap();
    this.state.lastIndex = index;
    if (step.truncated_fields !== undefined) {
      conversation.warn('Antigravity cut long fields of this log. Its transcript_full.jsonl has them whole.');
    }
    for (const turn of this.#turnsOf(step)) {
      if (turn.plan?.status === 'approved') this.state.tools.artifacts.plan.isApproved = true;
      conversation.add({ ...turn, ts: asTime(step.created_at) });
    }
  }

  finish(): void {
    for (const turn of this.#tools.silentSubagents()) this.#conversation.add(turn);
  }

  /** After a revert the log goes on, and counts again from the request that was taken back. */
  #beginRequest(step: JsonObject, index: number): void {
    const conversation = this.#conversation;
    const before = index <= this.state.lastIndex ? conversation.positionOf(String(index)) : undefined;
    if (before !== undefined) conversation.moveTo(before);
    conversation.mark(String(index));
    conversation.info.model = modelChosenIn(asString(step.content) ?? '') ?? conversation.info.model;
  }

  #turnsOf(step: JsonObject): Turn[] {
    const type = asString(step.type) ?? '(none)';
    const content = asString(step.content) ?? '';
    const plain = plainTurnsOf(step);
    if (plain) {
      const isNewTurn = type === 'PLANNER_RESPONSE' || type === 'USER_INPUT';
      return isNewTurn ? [...plain, ...this.#tools.calls(asObjects(step.tool_calls))] : plain;
    }
    if (type === 'SYSTEM_MESSAGE') return this.#tools.news(content);
    if (type === 'ERROR_MESSAGE' && !OPENS_A_RESULT.test(content)) {
      const text = asString(step.error) ?? asString(content) ?? 'An error with no message.';
      return [{ kind: 'notice', text, ending: endingOfError(text) }];
    }
    if (OPENS_A_RESULT.test(content) || (step.source === 'MODEL' && this.#tools.isWaiting)) {
      return this.#tools.result(type, asString(step.status), content);
    }
    this.#conversation.countUnknown(type);
    return [];
  }
}
