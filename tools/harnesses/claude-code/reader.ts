import type { ByteSource } from '../../lib/files/byte-source.ts';
import { asLabel, asObject, asObjects, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { ConversationSink, Position, RecordReader } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import { CLASS_OF_KIND, type Turn } from '../../transcript/turn.ts';
import { newBackgroundState } from '../reading/background-follower.ts';
import { ClaudeCodeFollower, type FollowerState } from './follower.ts';
import { obstacles } from './obstacles.ts';
import { applyQueueOperation, deliver, type QueueState, takeUnlogged, undelivered } from './queue.ts';
import { readPlace, tokensOf } from './session-info.ts';
import { SubagentLogs } from './subagent-logs.ts';
import { callTurn, resultTurns } from './tools.ts';
import { followRewind, noteTurns, parentPosition, type TreeState } from './tree.ts';
import { turnsOfUserText } from './user-text.ts';

export const BOOKKEEPING =
  /^(?:agent-|api-request|file-history-|call-started|tools-used|cost-state|last-prompt|mode$|permission-mode|atis-latch|progress|pr-link|tag$|result$)/;

export interface ReaderState extends TreeState {
  readonly queue: QueueState;
  readonly follower: FollowerState;
  readonly runningSubagents: string[];
  /** One message is stored as one row a block, each repeating the usage. */
  message: { readonly id: string | undefined; readonly tokens: number };
  hasCustomTitle: boolean;
}

export class ClaudeCodeReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #named: ByteSource;
  readonly #subagents: SubagentLogs;
  readonly #follower: ClaudeCodeFollower;

  constructor(conversation: ConversationSink, named: ByteSource, saved: ReaderState | undefined) {
    this.state = saved ?? {
      lastTyped: 0,
      lastSummary: 0,
      linked: false,
      queue: { entries: [], logsDeliveries: false },
      follower: newBackgroundState(),
      runningSubagents: [],
      message: { id: undefined, tokens: 0 },
      hasCustomTitle: false,
    };
    this.#conversation = conversation;
    this.#named = named;
    this.#follower = new ClaudeCodeFollower(this.state.follower, { isRestating: false });
    this.#subagents = new SubagentLogs(this.state.runningSubagents, named.name);
  }

  read(row: JsonObject): void {
    const conversation = this.#conversation;
    const uuid = asString(row.uuid);
    const seenAt = uuid === undefined ? undefined : conversation.positionOf(uuid);
    if (uuid !== undefined && seenAt !== undefined) {
      // A row written again after a compaction now stands behind the summary.
      conversation.mark(uuid, Math.max(seenAt, conversation.positionOf(asString(row.parentUuid) ?? '') ?? 0));
      return;
    }
    if (row.message !== undefined || uuid !== undefined) readPlace(row, conversation.info, this.#named);
    const isAnotherAgents =
      (row.isSidechain === true && !conversation.info.parentSession) || asString(row.parent_tool_use_id);
    if (isAnotherAgents) return;

    const parent = parentPosition(row, this.state, conversation);
    const turns = this.#turnsOf(row, asTime(row.timestamp));
    if (turns.length > 0) this.#add(turns, row, parent);
    if (uuid !== undefined) conversation.mark(uuid, turns.length > 0 ? conversation.tip : parent);
  }

  finish(): void {
    for (const turn of [...this.#subagents.stillRunning(), ...undelivered(this.state.queue.entries)])
      this.#conversation.add(turn);
  }

  #add(turns: Turn[], row: JsonObject, parent: Position | undefined): void {
    const { state } = this;
    const conversation = this.#conversation;
    const isResult = turns[0]?.kind === 'result';
    const isTyped = row.type === 'user' && !isResult && turns.some(({ kind }) => CLASS_OF_KIND[kind] === 'USER');
    const mayRewind = isTyped || row.type === 'assistant' || turns[0]?.kind === 'summary';
    if (parent !== undefined && mayRewind) followRewind(parent, state, conversation);
    const startsReply = row.type === 'assistant' && this.#followMessage(asObject(row.message));
    if (startsReply && turns[0]?.kind !== 'notice') this.#addUnlogged(turns[0]?.ts);
    for (const turn of turns) {
      if (turn.kind === 'prompt' || turn.kind === 'context')
        for (const overtaken of deliver(state.queue, turn)) conversation.add(overtaken);
      conversation.add(turn);
    }
    noteTurns(turns, isTyped, state, conversation.tip);
  }

  #addUnlogged(repliedAt: string | undefined): void {
    for (const { text, ts, isTyped } of takeUnlogged(this.state.queue, repliedAt)) {
      const turns = this.#textTurns(text, isTyped ? { promptSource: 'typed' } : {}, ts);
      for (const turn of turns) this.#conversation.add(turn);
    }
  }

  #turnsOf(row: JsonObject, ts: string | undefined): Turn[] {
    switch (row.type) {
      case 'assistant':
        return this.#assistantTurns(row, ts);
      case 'user':
        return this.#userTurns(row, ts);
      case 'attachment': {
        const attachment = asObject(row.attachment);
        if (attachment.type !== 'queued_command') return [];
        this.state.queue.logsDeliveries = true;
        const text = textOf(attachment.prompt);
        return attachment.commandMode === 'bash'
          ? [{ kind: 'shell-command', text, ts }]
          : this.#textTurns(text, attachment, ts);
      }
      case 'system': {
        const typed = row.subtype === 'local_command' ? this.#textTurns(textOf(row.content), {}, ts) : [];
        return typed.filter(({ kind }) => kind === 'slash-command');
      }
      default:
        this.#readBookkeeping(row);
        return [];
    }
  }

  #assistantTurns(row: JsonObject, ts: string | undefined): Turn[] {
    const message = asObject(row.message);
    if (message.model === '<synthetic>' || row.isApiErrorMessage === true) {
      const text = textOf(message.content);
      const ending = endingOfError(`${asLabel(row.error)} ${asLabel(row.apiErrorStatus)} ${text}`, obstacles);
      const isError = row.isApiErrorMessage === true || ending === 'rate_limit' || text.startsWith('API Error');
      return [{ kind: 'notice', text, ts, ending: isError ? ending : undefined }];
    }
    const { info } = this.#conversation;
    info.model = asString(message.model) ?? info.model;
    info.effort = asString(row.effort) ?? info.effort;
    const ending = message.stop_reason === 'tool_use' ? 'mid_turn' : undefined;
    if (typeof message.content === 'string') return [{ kind: 'message', text: message.content, ts, ending }];
    return asObjects(message.content).flatMap((block): Turn | Turn[] => {
      if (block.type === 'text')
        return /\S/.test(textOf(block)) ? { kind: 'message', text: textOf(block), ts, ending } : [];
      if (block.type === 'thinking') return { kind: 'reasoning', text: asString(block.thinking) ?? '', ts };
      if (block.type === 'tool_use') return callTurn(block, row.cwd, ts, this.#follower);
      if (block.type !== 'redacted_thinking') this.#conversation.countUnknown(`block ${asLabel(block.type)}`);
      return [];
    });
  }

  #userTurns(row: JsonObject, ts: string | undefined): Turn[] {
    const { content } = asObject(row.message);
    const blocks = asObjects(content);
    const results = blocks.filter(({ type }) => type === 'tool_result');
    if (results.length === 0) return this.#textTurns(textOf(content), row, ts);
    return [
      ...results.flatMap((block) => resultTurns(block, row, ts, this.#follower)),
      ...this.#subagents.afterResult(row),
      ...this.#textTurns(textOf(blocks.filter(({ type }) => type === 'text')), row, ts),
    ];
  }

  #textTurns(text: string, origin: JsonObject, ts: string | undefined): Turn[] {
    if (!/\S/.test(text)) return [];
    const inSubagent = this.#conversation.info.parentSession !== undefined;
    return turnsOfUserText(text, origin).flatMap((turn): Turn[] => {
      const kind = inSubagent && turn.kind === 'prompt' ? 'delegation' : turn.kind;
      const turns = this.#follower.other({ ...turn, kind }).map((followed) => ({ ...followed, ts }));
      return kind === 'context' ? [...turns, ...this.#subagents.afterNotification(turn.text)] : turns;
    });
  }

  #readBookkeeping(row: JsonObject): void {
    const { info } = this.#conversation;
    const type = asString(row.type) ?? '(none)';
    if (type === 'queue-operation') {
      for (const turn of applyQueueOperation(this.state.queue, row)) this.#conversation.add(turn);
    } else if (type === 'custom-title') {
      info.title = asString(row.customTitle) ?? info.title;
      this.state.hasCustomTitle = true;
    } else if (type === 'ai-title') {
      if (!this.state.hasCustomTitle) info.title = asString(row.aiTitle) ?? info.title;
    } else if (type !== 'summary' && !BOOKKEEPING.test(type)) {
      this.#conversation.countUnknown(type);
    }
  }

  /** Says whether this row starts a message. */
  #followMessage(message: JsonObject): boolean {
    const { state } = this;
    const { info } = this.#conversation;
    const current = { id: asString(message.id), tokens: tokensOf(message) };
    const isSame = current.id !== undefined && current.id === state.message.id;
    info.tokensUsed = (info.tokensUsed ?? 0) + current.tokens - (isSame ? state.message.tokens : 0);
    state.message = current;
    return !isSame;
  }
}
