import { asInteger, asLabel, asObject, asObjects, asString, type JsonObject } from '../../../lib/json/json.ts';
import { sha256 } from '../../../lib/seal/sha256.ts';
import { asTime } from '../../../transcript/fields.ts';
import type { ConversationSink, Position, RecordReader } from '../../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../../transcript/turn.ts';
import { assistantTurns, shellModeTurns } from './assistant-turns.ts';
import { type FollowerState, newFollowerState, OpenCodeFollower } from './follower.ts';
import { chosenTitle } from './title.ts';
import { announcesShellMode, typedText, userTurns } from './user-turns.ts';
import { turnsOfMessage, type Version2State } from './version-2/messages.ts';
import { projectRoot } from './version-2/reply.ts';

const KNOWN_PARTS = new Set([
  'agent',
  'compaction',
  'file',
  'patch',
  'reasoning',
  'retry',
  'snapshot',
  'step-finish',
  'step-start',
  'subtask',
  'text',
  'tool',
]);
const NO_TODO_TOOL = 'The session goes on in OpenCode 2, which has no tool for todos.';

export interface ReaderState extends Version2State {
  readonly follower: FollowerState;
  /** Where an undo begins. Its rows stay in the store until the next prompt. */
  undo?: { readonly messageId: string; readonly partId?: string };
  tipBeforeUndo?: Position;
  lastPromptHash?: string;
  /** After a request overflows, OpenCode compacts and then stores the user's last message a second time. */
  expectsReplay?: boolean;
  /** The next assistant message holds a command that the user ran. */
  inShellMode?: boolean;
  /** OpenCode 1 left todos open, and OpenCode 2 has not replied since. */
  hasOpenTodos?: boolean;
}

export class OpenCodeReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #follower: OpenCodeFollower;

  constructor(conversation: ConversationSink, saved: ReaderState = { follower: newFollowerState() }) {
    this.state = saved;
    this.#follower = new OpenCodeFollower(saved.follower);
    this.#conversation = conversation;
  }

  read(record: JsonObject): void {
    const info = asObject(record.info ?? record);
    if (Array.isArray(record.parts)) {
      this.#readMessage(info, asObjects(record.parts));
    } else if (isOfVersion2(record) && record.time !== undefined) {
      this.#readMessage(record, asObjects(record.content));
    } else if (info.directory !== undefined || record.messages !== undefined) {
      this.#readSession(info);
      for (const message of asObjects(record.messages)) this.read(message);
    } else {
      this.#conversation.countUnknown(asString(record.type) ?? '(none)');
    }
  }

  finish(): void {
    if (this.state.tipBeforeUndo !== undefined) this.#conversation.moveTo(this.state.tipBeforeUndo);
  }

  #readSession(session: JsonObject): void {
    readSessionInfo(session, this.#conversation.info);
    this.state.projectRoot = projectRoot(session);
    const revert = asObject(session.revert);
    const messageId = asString(revert.messageID);
    this.state.undo = messageId === undefined ? undefined : { messageId, partId: asString(revert.partID) };
  }

  #readMessage(message: JsonObject, parts: JsonObject[]): void {
    this.#reportFaults(message, parts);
    this.#noteSessionFacts(message);
    const { undo } = this.state;
    if (undo === undefined || undo.messageId !== message.id) {
      // A listing reads only the last messages, and these may all be undone.
      if (this.#conversation.tip === 0 && isLater(message.id, undo?.messageId)) this.state.tipBeforeUndo = 0;
      this.#add(message, parts);
      return;
    }
    const firstUndone = parts.findIndex((part) => part.id === undo.partId);
    const kept = parts.slice(0, Math.max(firstUndone, 0));
    if (kept.length > 0) this.#add(message, kept);
    this.state.tipBeforeUndo = this.#conversation.tip;
    this.#add(message, parts.slice(kept.length));
  }

  #add(message: JsonObject, parts: JsonObject[]): void {
    const ts = asTime(asObject(message.time).created);
    if (this.state.hasOpenTodos && message.type === 'assistant') {
      this.#conversation.add({ kind: 'context', text: NO_TODO_TOOL, freezesTodos: true, ts });
      this.state.hasOpenTodos = false;
    }
    for (const turn of this.#turnsOf(message, parts)) {
      if (turn.todos) this.state.hasOpenTodos = turn.todos.some(({ status }) => status !== 'completed');
      this.#conversation.add({ ...turn, ts: turn.ts ?? ts });
    }
  }

  #turnsOf(message: JsonObject, parts: JsonObject[]): Turn[] {
    const { state } = this;
    if (isOfVersion2(message)) {
      return turnsOfMessage(message, parts, { conversation: this.#conversation, follower: this.#follower, state });
    }
    const wasInShellMode = state.inShellMode;
    state.inShellMode = message.role === 'user' && announcesShellMode(parts);
    if (message.role === 'assistant')
      return wasInShellMode ? shellModeTurns(parts) : assistantTurns(message, parts, this.#follower);
    if (message.role !== 'user' || state.inShellMode) return [];

    const promptHash = sha256(typedText(parts));
    const isReplay = state.expectsReplay === true && promptHash === state.lastPromptHash;
    const compaction = parts.find((part) => part.type === 'compaction');
    state.expectsReplay = compaction?.overflow === true;
    if (!compaction) state.lastPromptHash = promptHash;
    if (isReplay) return [];
    const kind = this.#conversation.info.parentSession ? 'delegation' : 'prompt';
    return userTurns(parts, kind).flatMap((turn) => this.#follower.other(turn));
  }

  #noteSessionFacts(message: JsonObject): void {
    const { info } = this.#conversation;
    info.id ??= asString(message.sessionID);
    info.cwd ??= asString(asObject(message.path).cwd);
    if ((message.role ?? message.type) === 'assistant')
      info.tokensUsed = (info.tokensUsed ?? 0) + tokensOf(asObject(message.tokens));
    if (message.summary === true) return;
    const { providerID, id, modelID = id, variant = message.variant } = asObject(message.model ?? message);
    if (asString(providerID) && asString(modelID)) info.model = `${providerID}/${modelID}`;
    if (message.role === 'user' || message.type === 'assistant')
      info.effort = variant === 'default' ? undefined : asString(variant);
  }

  #reportFaults(message: JsonObject, parts: JsonObject[]): void {
    const conversation = this.#conversation;
    for (const { id, damaged } of [message, ...parts]) {
      if (damaged === true) conversation.warn(`Skipped ${asLabel(id)}, which is damaged in the harness's store.`);
    }
    if (message.role !== 'user' && message.role !== 'assistant' && !message.damaged && !isOfVersion2(message)) {
      conversation.countUnknown(`role ${asLabel(message.role)}`);
    }
    for (const { type, damaged } of parts) {
      if (!damaged && !KNOWN_PARTS.has(asLabel(type) ?? '')) conversation.countUnknown(`part ${asLabel(type)}`);
    }
  }
}

export function readSessionInfo(session: JsonObject, info: SessionInfo): void {
  info.id = asString(session.id);
  info.cwd = asString(session.directory ?? asObject(session.location).directory);
  info.title = chosenTitle(session.title);
  info.parentSession = asString(session.parentID);
  info.forkedFrom = asString(session.forkedFrom);
}

function isOfVersion2({ role, type }: JsonObject): boolean {
  return role === undefined && type !== undefined;
}

/** The ids that OpenCode makes begin with the time. */
function isLater(id: unknown, other = ''): boolean {
  return /^msg_[\da-f]{12}/.test(other) && (asString(id) ?? '') > other;
}

function tokensOf({ input, output, reasoning, cache }: JsonObject): number {
  const counts = [input, output, reasoning, asObject(cache).read, asObject(cache).write];
  return counts.reduce<number>((total, count) => total + (asInteger(count) ?? 0), 0);
}
