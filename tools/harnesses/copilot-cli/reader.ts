import path from 'node:path';
import { asKitError } from '../../lib/errors/errors.ts';
import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asLabel, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import { DATABASE_FILE, EVENTS_FILE } from './folders.ts';
import { CopilotFollower, type FollowerState, newFollowerState } from './follower.ts';
import { obstacles } from './obstacles.ts';
import { addUsage, readSessionInfo, readWorkspaceInfo } from './session-info.ts';
import { changesTodos, readTodos } from './todos.ts';
import { toolInput } from './tool-input.ts';
import { resultTurns } from './tools.ts';
import { userTurns } from './user-text.ts';

/** Families of events that hold no turn, but for the members that `#turnsOf` names. */
const BOOKKEEPING =
  /^(?:assistant|external_tool|hook|human_response|mcp|model|permission|session|skill|subagent|system|tool|tool_search)\.|^result$/;

export interface ReaderState {
  readonly follower: FollowerState;
  usesTodoTable: boolean;
}

export class CopilotReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #follower: CopilotFollower;
  /** Holds the title and the todo list. Absent for a log that was taken out of it. */
  readonly #folder: string | undefined;

  constructor(conversation: ConversationSink, named: ByteSource, saved: ReaderState | undefined) {
    this.state = saved ?? { follower: newFollowerState(), usesTodoTable: false };
    this.#follower = new CopilotFollower(this.state.follower, { isRestating: false });
    this.#conversation = conversation;
    this.#folder = path.basename(named.name) === EVENTS_FILE ? path.dirname(named.name) : undefined;
    this.#readWorkspace();
  }

  read(event: JsonObject): void {
    const conversation = this.#conversation;
    const type = asString(event.type) ?? '(none)';
    const data = asObject(event.data);
    const isSubagents = event.agentId !== undefined || data.parentToolCallId !== undefined;
    if (type === 'session.usage_record') addUsage(asObject(data.usage), conversation.info);
    if (!isSubagents) readSessionInfo(type, data, conversation.info);
    if (type === 'session.snapshot_rewind') {
      conversation.moveTo(conversation.positionOf(asString(data.upToEventId) ?? '') ?? conversation.tip);
    }

    const turns = this.#turnsOf(type, data).flatMap((turn) => (isSubagents ? keptOfSubagent(turn) : turn));
    const id = asString(event.id);
    if (id !== undefined && turns.length > 0) conversation.mark(id);
    for (const turn of turns) conversation.add({ ...turn, ts: asTime(event.timestamp) });
  }

  finish(): void {
    const folder = this.#folder;
    if (!this.state.usesTodoTable) return;
    if (folder === undefined) {
      this.#conversation.warn(`The todo list is left out. It is in ${DATABASE_FILE}, in the session's own folder.`);
      return;
    }
    this.#orWarn('The todo list is left out.', () => {
      const todos = readTodos(path.join(folder, DATABASE_FILE));
      this.#conversation.add({ kind: 'context', text: '', todos });
    });
  }

  #turnsOf(type: string, data: JsonObject): Turn[] {
    const text = asString(data.content) ?? '';
    switch (type) {
      case 'user.message':
        return userTurns(data);
      case 'assistant.message':
        return this.#assistantTurns(data, text);
      case 'assistant.reasoning':
        return [{ kind: 'reasoning', text }];
      case 'tool.user_requested':
        return [{ kind: 'shell-command', text: asString(toolInput(data.arguments).command) ?? '' }];
      case 'tool.execution_start':
        return this.#callTurns(data);
      case 'tool.execution_complete':
        return resultTurns(data, this.#follower);
      case 'system.notification':
        return this.#follower.other({ kind: 'context', text }, data);
      case 'session.task_complete':
        return [{ kind: 'message', text: asString(data.summary) ?? '' }];
      case 'session.compaction_complete':
        return data.success === false ? [] : [{ kind: 'summary', text: asString(data.summaryContent) ?? '' }];
      case 'session.error': {
        const message = asString(data.message) ?? 'An error with no message.';
        return [
          {
            kind: 'notice',
            text: message,
            ending: endingOfError(`${asLabel(data.errorType)} ${asLabel(data.statusCode)} ${message}`, obstacles),
          },
        ];
      }
      case 'abort': {
        const ending = data.reason === 'autopilot_credit_limit' ? 'rate_limit' : 'interrupted';
        return [{ kind: 'notice', text: `Stopped: ${asString(data.reason) ?? 'no reason given'}.`, ending }];
      }
      default:
        if (!BOOKKEEPING.test(type)) this.#conversation.countUnknown(type);
        return [];
    }
  }

  #assistantTurns(data: JsonObject, text: string): Turn[] {
    const calls = asObjects(data.toolRequests).flatMap((request) => this.#callTurns(request));
    return [{ kind: 'reasoning', text: asString(data.reasoningText) ?? '' }, { kind: 'message', text }, ...calls];
  }

  /** Both the assistant's message and the start of the tool announce a call. It gives a turn only the first time. */
  #callTurns(call: JsonObject): Turn[] {
    const callId = asString(call.toolCallId);
    if (this.#follower.openCall(callId)) return [];
    const tool = asString(call.name ?? call.toolName) ?? 'unknown';
    const input = toolInput(call.arguments);
    this.state.usesTodoTable ||= changesTodos(tool, input);
    return [this.#follower.call({ kind: 'call', tool, callId, text: JSON.stringify(input) }, input)];
  }

  #readWorkspace(): void {
    const folder = this.#folder;
    if (folder === undefined) return;
    this.#orWarn('The title is left out.', () => readWorkspaceInfo(folder, this.#conversation.info));
  }

  /** The files beside the log add to it. The log stands without them. */
  #orWarn(consequence: string, read: () => void): void {
    try {
      read();
    } catch (error) {
      const failure = asKitError(error);
      if (!failure) throw error;
      this.#conversation.warn(`${consequence} ${failure.message}`);
    }
  }
}

/** A sub-agent writes into this same log. What its tools did counts, and what the user told it; its words and todos do not. */
function keptOfSubagent(turn: Turn): Turn[] {
  if (turn.kind === 'call' || turn.kind === 'result') return [{ ...turn, bySubagent: true, todos: undefined }];
  return turn.kind === 'answer' ? [turn] : [];
}
