import { asInteger, asLabel, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime, asTodos, textOf } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { newBackgroundState } from '../reading/background-follower.ts';
import { promptTurns } from '../reading/envelope.ts';
import { versionBeyond } from '../reading/unknown-version.ts';
import { failureNotice, noticeOfTurnEnd, SILENT_END } from './endings.ts';
import { DshFollower, type FollowerState } from './follower.ts';
import { Inbox, type InboxState } from './inbox.ts';
import { ToolCalls } from './tools.ts';

const NEWEST_KNOWN_FORMAT = 4;
/** Families of events that repeat a message, or hold nothing of the conversation. */
export const BOOKKEEPING = new RegExp(
  [
    '^(?:agent-preset|approval|compaction|deliverables|developer|feedback|hook|image|llm|model|permission|plan)/',
    '^(?:request|sandbox|schedule|session|session-log-\\w+|step|subagent|system|team|tool-workflow|web|workspace)/',
    '^assistant/(?:chunk|attempt)$',
    '-chunks$',
    '-dispatch-start$',
  ].join('|'),
);

export interface ReaderState {
  readonly inbox: InboxState;
  readonly follower: FollowerState;
  /** The user's `/goal` is running, so the next change of the goal is theirs and not the model's. */
  inGoalCommand: boolean;
  /** The last reply was not a closing message. */
  isWorking: boolean;
}

export class DshReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #inbox: Inbox;
  readonly #follower: DshFollower;
  readonly #calls: ToolCalls;

  constructor(conversation: ConversationSink, log: string, saved: ReaderState | undefined) {
    this.state = saved ?? {
      inbox: { entries: [], withdrawn: [], inTurn: false },
      follower: newBackgroundState(),
      inGoalCommand: false,
      isWorking: false,
    };
    this.#conversation = conversation;
    this.#inbox = new Inbox(this.state.inbox);
    this.#follower = new DshFollower(this.state.follower, { isRestating: false });
    this.#calls = new ToolCalls(this.#follower, log);
  }

  read(event: JsonObject): void {
    const turns = this.#turnsOf(event, asObject(event.data));
    if (turns.length === 0) return;
    const ts = asTime(event.time);
    for (const turn of turns) this.#conversation.add({ ...turn, ts: turn.ts ?? ts });
  }

  finish(): void {
    for (const turn of this.#inbox.undelivered()) this.#conversation.add(turn);
  }

  #turnsOf(event: JsonObject, data: JsonObject): Turn[] {
    switch (event.type) {
      case 'user/message':
        return this.#userTurns(data);
      case 'assistant/message':
        return this.#assistantTurns(data);
      case 'tool/call':
        return [this.#calls.open(data)];
      case 'tool/result':
        // Pruning a long result logs a shorter one in its place.
        return asObject(event.surfaceOp).op === 'replace' ? [] : this.#calls.close(data);
      case 'tool/code-dispatch':
      case 'tool/ptc-dispatch':
        return this.#calls.nested(data);
      case 'todo/write':
        return this.#follower.isWritingTodos ? [] : [{ kind: 'result', text: '', todos: asTodos(data.todos) }];
      case 'compaction/summary':
        return [{ kind: 'summary', text: textOf(data.summary) }];
      case 'command/run':
      case 'command/done':
        this.state.inGoalCommand = data.name === 'goal';
        return this.state.inGoalCommand ? [] : commandTurns(data);
      case 'goal/change':
        return this.state.inGoalCommand ? goalTurns(data) : [];
      case 'llm/retry':
        return [failureNotice(asObject(data.failure))];
      case 'turn/end':
        return this.#endOfTurn(asObject(data.reason));
      default:
        this.#readBookkeeping(event, data);
        return [];
    }
  }

  /** The user's role also carries the system's context, skills, reminders and the reports of sub-agents. */
  #userTurns({ id, source, content }: JsonObject): Turn[] {
    const { kind, plugin, rpcId } = asObject(source);
    this.#inbox.deliver(id);
    // The summary has an event of its own; this message only wraps it for the model.
    if (plugin === 'compact' || kind === 'compact-checkpoint') return [];
    const text = textOf(content);
    if (kind !== 'user') return this.#follower.other({ kind: 'context', text });
    const isFromParent = this.#conversation.info.parentSession !== undefined && rpcId === undefined;
    return isFromParent ? [{ kind: 'delegation', text }] : promptTurns(text);
  }

  #assistantTurns(data: JsonObject): Turn[] {
    const { info } = this.#conversation;
    const message = asObject(data.message);
    info.model = routeOf(asObject(message.source)) ?? info.model;
    info.tokensUsed = (info.tokensUsed ?? 0) + tokensOf(asObject(data.usage));
    this.#inbox.noteReply();
    const blocks = asObjects(message.content);
    const ending = blocks.some(({ type }) => type === 'tool-call') ? 'mid_turn' : undefined;
    this.state.isWorking =
      ending !== undefined || !blocks.some((block) => block.type === 'text' && textOf(block).trim());
    return blocks.flatMap((block): Turn[] => {
      const text = textOf(block);
      if (block.type === 'reasoning') return [{ kind: 'reasoning', text }];
      if (block.type === 'text' || block.type === 'image')
        return text.trim() ? [{ kind: 'message', text, ending }] : [];
      if (block.type !== 'tool-call') this.#conversation.countUnknown(`block ${asLabel(block.type)}`);
      return [];
    });
  }

  /** A turn can also complete on an empty reply, or on a tool that concludes it. */
  #endOfTurn(reason: JsonObject): Turn[] {
    const endedSilently = reason.kind === 'completed' && this.state.isWorking;
    this.state.isWorking = false;
    return [...(endedSilently ? [SILENT_END] : noticeOfTurnEnd(reason)), ...this.#inbox.endTurn(reason)];
  }

  #readBookkeeping(event: JsonObject, data: JsonObject): void {
    const { info } = this.#conversation;
    const type = asString(event.type) ?? '(none)';
    if (type === 'session') {
      readHeader(event, info);
    } else if (type === 'agent/inbox/spliced') {
      this.#inbox.splice(data, asTime(event.time));
    } else if (type === 'turn/start') {
      this.#inbox.startTurn();
    } else if (type === 'session/title') {
      info.title = asString(data.title) ?? info.title;
    } else if (type === 'request/header') {
      const config = asObject(asObject(data.header).config);
      info.model = routeOf(config) ?? info.model;
      info.effort = asString(config.reasoningEffort);
    } else if (!BOOKKEEPING.test(type)) {
      this.#conversation.countUnknown(type);
    }
  }
}

export function readHeader({ id, cwd, version, origin, parentSession }: JsonObject, info: SessionInfo): void {
  info.id = asString(id);
  info.cwd = asString(cwd);
  info.unknownVersion = versionBeyond(NEWEST_KNOWN_FORMAT, version);
  if (origin === 'subagent') info.parentSession = asString(parentSession) ?? 'unknown';
  else info.forkedFrom = asString(parentSession);
}

/** A slash command writes no message. One that keeps its input out of the log has no words to keep. */
function commandTurns({ name, args }: JsonObject): Turn[] {
  return typeof args === 'string'
    ? [{ kind: 'slash-command', text: `/${asLabel(name)} ${args.trim()}`.trimEnd() }]
    : [];
}

/** A session begun with `/goal` has no other first message. */
function goalTurns({ operation, goal }: JsonObject): Turn[] {
  const statesObjective = operation === 'create' || operation === 'edit';
  if (statesObjective) return [{ kind: 'prompt', text: textOf(asObject(goal).objective) }];
  return [{ kind: 'slash-command', text: `/goal ${asLabel(operation)}` }];
}

function routeOf({ provider, model }: JsonObject): string | undefined {
  return asString(provider) && asString(model) ? `${provider}/${model}` : undefined;
}

/** Reasoning is counted within the output. */
function tokensOf({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }: JsonObject): number {
  const counts = [inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens];
  return counts.reduce<number>((total, count) => total + (asInteger(count) ?? 0), 0);
}
