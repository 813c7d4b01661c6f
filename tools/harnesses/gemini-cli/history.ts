import type { ConversationSink, Position } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';
import { isStockReply, snapshotIn } from '../families/gemini-cli/content-parts.ts';
import type { TurnFilter } from '../reading/turn-filter.ts';
import { type Exchange, isInterruption, noticeOfWithdrawal, noticeTurn } from './exchange.ts';
import { createFilter, type FilterState, nothingFiltered } from './filter.ts';
import type { Message } from './message.ts';
import type { ToolCalls } from './tool-calls.ts';
import { isSessionContext, userTurns } from './user-text.ts';

const NOTICE_ROLES = ['info', 'warning', 'error'];

export interface HistoryState {
  exchange?: Exchange;
  /** The last message, which is written again at each step of its tool calls. */
  latest?: { readonly id: string; readonly tokens: number };
  /** Messages are being copied under new ids. */
  copying: boolean;
  readonly filter: FilterState;
}

/**
 * Turns the versions and copies of messages into a conversation in which each is said once. What it has seen is kept
 * as marks in the conversation: where a message starts and ends, each version, and where given words were last said.
 */
export class History {
  readonly state: HistoryState;
  readonly #conversation: ConversationSink;
  readonly #tools: ToolCalls;
  readonly #filter: TurnFilter;

  constructor(conversation: ConversationSink, tools: ToolCalls, saved: HistoryState | undefined) {
    this.state = saved ?? { copying: false, filter: nothingFiltered() };
    this.#filter = createFilter(this.state.filter, conversation.info);
    this.#conversation = conversation;
    this.#tools = tools;
  }

  startOf(id: string): Position | undefined {
    return this.#conversation.positionOf(`start ${id}`);
  }

  add(message: Message): void {
    const conversation = this.#conversation;
    const { id, text } = message;
    if (this.startOf(id) === undefined && this.#skipCopy(message)) return;
    const version = `version ${id} ${text}`;
    if (conversation.positionOf(version) === undefined) {
      conversation.mark(version);
      this.#addText(message);
    }
    const toolTurns = this.#tools.newTurns(message, version);
    if (toolTurns.length > 0) this.#progress('working');
    this.#addTurns(toolTurns, message);
    this.#countUsage(message);
    conversation.mark(`end ${id}`);
  }

  endCopies(): void {
    this.state.copying = false;
  }

  /** The whole history, written out again. What it leaves out is gone, unless it was only compressed or copied. */
  replace(messages: readonly Message[]): void {
    const isNew = ({ id }: Message): boolean => this.startOf(id) === undefined;
    const isRewrite = messages.some(
      (message) => isNew(message) && (message.role === 'summary' || this.#lastSaidAt(message) !== undefined),
    );
    const lastKept = messages.findLast((message) => !isNew(message));
    if (!isRewrite) this.rewind((lastKept && this.#conversation.positionOf(`end ${lastKept.id}`)) ?? 0, true);
    this.state.copying = isRewrite;
    for (const message of messages) this.add(message);
    this.endCopies();
  }

  /**
   * When a request fails or is cancelled, the harness takes the unfinished exchange out of the model's history. It
   * stays in ours: the user did ask, and the edits are still on disk.
   */
  rewind(position: Position, byHarness: boolean): void {
    const { exchange } = this.state;
    if (!byHarness || !exchange || exchange.progress === 'answered' || position < exchange.start) {
      this.#conversation.moveTo(position);
      this.state.latest = undefined;
      if (exchange && position <= exchange.start) this.state.exchange = undefined;
    } else if (position === exchange.start) {
      exchange.withdrawn = true;
      if (!exchange.explained) this.#conversation.add(noticeOfWithdrawal(exchange));
    }
  }

  /** True for a copy. A rewind to it then leads to its original. */
  #skipCopy(message: Message): boolean {
    const { state } = this;
    if (message.role === 'gemini' && message.model !== undefined) state.copying = false;
    // A copy of the whole history opens with the context that the session opened with.
    if (message.role === 'summary' || (state.exchange && isSessionContext(message.text))) state.copying = true;
    const original = state.copying ? this.#lastSaidAt(message) : undefined;
    if (original !== undefined) this.#conversation.mark(`start ${message.id}`, original);
    return original !== undefined;
  }

  #lastSaidAt(message: Message): Position | undefined {
    return message.text === '' ? undefined : this.#conversation.positionOf(wordsOf(message));
  }

  #addText(message: Message): void {
    const conversation = this.#conversation;
    conversation.moveTo(this.#placeOf(message));
    conversation.mark(`start ${message.id}`);
    conversation.mark(wordsOf(message));
    this.#addTurns(this.#turnsOf(message), message);
  }

  /** Where the message goes: at the end, unless it replaces a prompt that failed, or an earlier version of itself. */
  #placeOf(message: Message): Position {
    const { exchange, latest } = this.state;
    const hasFailed = exchange?.withdrawn && exchange.progress === 'asked';
    if (hasFailed && this.#lastSaidAt(message) === exchange.start) return exchange.start;
    const earlierVersion = this.startOf(message.id);
    if (earlierVersion !== undefined && latest?.id === message.id) return earlierVersion;
    if (earlierVersion !== undefined && !isSessionContext(message.text)) {
      this.#conversation.warn('An older message was written again with other text; both versions are kept.');
    }
    return this.#conversation.tip;
  }

  #turnsOf(message: Message): Turn[] {
    const { role, text } = message;
    if (role === 'user') return this.#userTurns(message);
    if (role === 'summary') return [{ kind: 'summary', text: snapshotIn(text) ?? text }];
    if (role === 'gemini') return this.#replyTurns(message);
    if (NOTICE_ROLES.includes(role)) return [noticeTurn(message, this.state.exchange)];
    this.#conversation.countUnknown(role);
    return [];
  }

  #userTurns(message: Message): Turn[] {
    const conversation = this.#conversation;
    const { exchange } = this.state;
    const isOpenRequest = (typed: string): boolean =>
      exchange !== undefined && conversation.positionOf(`typed ${typed}`) === exchange.start;
    const turns = userTurns(message, isOpenRequest);
    const request = turns.find(({ kind }) => kind === 'prompt' || kind === 'slash-command');
    const steersCalls = message.parts.some((part) => 'functionResponse' in part);
    if (request && !steersCalls) {
      this.state.exchange = { start: conversation.tip, progress: 'asked' };
      conversation.mark(`typed ${request.text}`);
    }
    if (!conversation.info.parentSession) return turns;
    return turns.map((turn) => (turn === request ? { ...turn, kind: 'delegation' } : turn));
  }

  #replyTurns(message: Message): Turn[] {
    const { text, thoughts, model } = message;
    if (model === undefined && isStockReply(text)) return [];
    if (model === undefined && isInterruption(text)) return [noticeTurn(message, this.state.exchange)];
    this.#progress(text === '' ? 'working' : 'answered');
    return [
      { kind: 'reasoning', text: thoughts },
      { kind: 'message', text },
    ];
  }

  #progress(progress: Exchange['progress']): void {
    const { exchange } = this.state;
    if (exchange && !this.state.copying) this.state.exchange = { start: exchange.start, progress };
  }

  #countUsage({ id, tokens, model }: Message): void {
    const { info } = this.#conversation;
    const { latest } = this.state;
    const isOlder = latest?.id !== id && this.#conversation.positionOf(`end ${id}`) !== undefined;
    if (isOlder) return;
    const added = tokens - (latest?.id === id ? latest.tokens : 0);
    if (added > 0) info.tokensUsed = (info.tokensUsed ?? 0) + added;
    info.model = model ?? info.model;
    this.state.latest = { id, tokens };
  }

  #addTurns(turns: readonly Turn[], { ts }: Message): void {
    for (const turn of turns.flatMap((found) => this.#filter.read({ ts, ...found }))) this.#conversation.add(turn);
  }
}

function wordsOf({ role, text }: Message): string {
  return `said ${role} ${text}`;
}
