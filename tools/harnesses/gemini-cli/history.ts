import { endingOfError } from '../../transcript/fields.ts';
import type { ConversationSink, Position } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';
import { isStockReply, snapshotIn } from '../content-parts.ts';
import type { Message } from './message.ts';
import type { ToolCalls } from './tool-calls.ts';
import { isSessionContext, userTurns } from './user-text.ts';

const INTERRUPTION = /^(?:Request cancelled|User cancelled the request|\[The previous response was interrupted)/;
const NOTICE_ROLES = ['info', 'warning', 'error'];

/** The last prompt, and what has come of it so far. */
interface Exchange {
  readonly start: Position;
  progress: 'asked' | 'working' | 'answered';
  /** A notice has said why it stopped. */
  explained?: boolean;
  withdrawn?: boolean;
}

export interface HistoryState {
  exchange?: Exchange;
  /** The last message, which is written again at each step of its tool calls. */
  latest?: { readonly id: string; readonly tokens: number };
  /** Messages are being copied under new ids. */
  copying: boolean;
}

/** Turns the versions and copies of messages into a conversation in which each is said once. */
export class History {
  readonly state: HistoryState;
  readonly #conversation: ConversationSink;
  readonly #tools: ToolCalls;

  constructor(conversation: ConversationSink, tools: ToolCalls, saved: HistoryState | undefined) {
    this.state = saved ?? { copying: false };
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
      (message) => isNew(message) && (message.role === 'summary' || this.#firstSaidAt(message) !== undefined),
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
    const original = state.copying ? this.#firstSaidAt(message) : undefined;
    if (original !== undefined) this.#conversation.mark(`start ${message.id}`, original);
    return original !== undefined;
  }

  #firstSaidAt(message: Message): Position | undefined {
    return message.text === '' ? undefined : this.#conversation.positionOf(wordsOf(message));
  }

  #addText(message: Message): void {
    const conversation = this.#conversation;
    const { exchange, latest } = this.state;
    const earlierVersion = this.startOf(message.id);
    const isRetry =
      exchange?.withdrawn && exchange.progress === 'asked' && this.#firstSaidAt(message) === exchange.start;
    if (isRetry) conversation.moveTo(exchange.start);
    else if (earlierVersion !== undefined && latest?.id === message.id) conversation.moveTo(earlierVersion);
    else if (earlierVersion !== undefined && !isSessionContext(message.text)) {
      conversation.warn('An older message was written again with other text; both versions are kept.');
    }
    conversation.mark(`start ${message.id}`);
    conversation.mark(wordsOf(message));
    this.#addTurns(this.#turnsOf(message), message);
  }

  #turnsOf(message: Message): Turn[] {
    const { role, text } = message;
    if (role === 'user') return this.#userTurns(message);
    if (role === 'summary') return [{ kind: 'summary', text: snapshotIn(text) ?? text }];
    if (role === 'gemini') return this.#replyTurns(message);
    if (NOTICE_ROLES.includes(role)) return [this.#notice(message)];
    this.#conversation.countUnknown(role);
    return [];
  }

  #userTurns(message: Message): Turn[] {
    const conversation = this.#conversation;
    const { exchange } = this.state;
    const turns = userTurns(
      message,
      (typed) => !!exchange && conversation.positionOf(`typed ${typed}`) === exchange.start,
    );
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
    if (model === undefined && INTERRUPTION.test(text)) return [this.#notice(message)];
    this.#progress(text === '' ? 'working' : 'answered');
    return [
      { kind: 'reasoning', text: thoughts },
      { kind: 'message', text },
    ];
  }

  /** The same records carry the answers to slash commands, so one ends only an exchange that is still open. */
  #notice({ role, text }: Message): Turn {
    const { exchange } = this.state;
    const failure = endingOfError(text);
    const isOpen = exchange !== undefined && exchange.progress !== 'answered' && !exchange.explained;
    const isFailure = text.includes('[API Error') || (isOpen && (role === 'error' || failure === 'rate_limit'));
    const interruption = INTERRUPTION.test(text) ? 'interrupted' : undefined;
    const ending = isFailure ? failure : interruption;
    if (exchange && ending) exchange.explained = true;
    return { kind: 'notice', text, ending };
  }

  #progress(progress: Exchange['progress']): void {
    const { exchange } = this.state;
    if (exchange && !exchange.withdrawn && !this.state.copying) exchange.progress = progress;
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
    for (const turn of turns) this.#conversation.add({ ts, ...turn });
  }
}

function wordsOf({ role, text }: Message): string {
  return `said ${role} ${text}`;
}

/** A failed request takes back only the prompt itself. Work is taken back when the user cancels it. */
function noticeOfWithdrawal({ progress }: Exchange): Turn {
  return progress === 'asked'
    ? { kind: 'notice', text: '[request withdrawn, no reason stored]', ending: 'error' }
    : { kind: 'notice', text: '[turn cancelled]', ending: 'interrupted' };
}
