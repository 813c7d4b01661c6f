import { isDeepStrictEqual } from 'node:util';
import { isWindowsPath } from '../../lib/files/relative-path.ts';
import { asArray, asLabel, asObject, asString, asStrings, isObject, type JsonObject } from '../../lib/json/json.ts';
import { sha256 } from '../../lib/seal/sha256.ts';
import { asTime, asTodos, IMAGE_PLACEHOLDER, textOf } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import type { Turn, TurnKind } from '../../transcript/turn.ts';
import { pathOfUri } from '../families/vscode/uris.ts';
import { firstTagContent } from '../reading/tagged-blocks.ts';
import { versionBeyond } from '../reading/unknown-version.ts';
import { assistantTurns, endingTurns, resultTurns } from './cli/messages.ts';
import { infoFromLocation } from './cli/transcripts.ts';
import { errorTurns, toolTurns } from './editor/bubbles.ts';
import { decoded } from './editor/decoded.ts';
import { newToolState, type ToolState, Tools } from './tools.ts';
import { type Speaker, turnsOfTyped, turnsOfWrapped } from './user-text.ts';

const [USER, ASSISTANT] = [1, 2];
const NEWEST_BUBBLE_VERSION = 3;
const NO_RESULTS =
  "Only Cursor's transcript was found, which has no tool's result. Edits are listed as the agent asked for them, and how commands ended is not known.";
const AGENTS_STEPS = new Set<unknown>(['call', 'reasoning', 'result']);

export interface ReaderState {
  readonly tools: ToolState;
  /** Several bubbles may carry the same summary. */
  summaryHash?: string;
  lastKind?: TurnKind;
  /** The calls on the transcript's last line, except for commands. */
  unanswered?: Pick<Turn, 'tool' | 'callId'>[];
}

export class CursorReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #tools: Tools;

  constructor(conversation: ConversationSink, location: string, saved?: ReaderState) {
    this.state = saved ?? { tools: newToolState() };
    this.#conversation = conversation;
    this.#tools = new Tools(this.state.tools);
    if (saved) return;
    const { cwd, ...known } = infoFromLocation(location);
    Object.assign(conversation.info, known);
    this.#noteFolder(cwd);
  }

  read(record: JsonObject): void {
    const { createdAt, timingInfo } = asObject(record.bubble);
    const ts = asTime(record.at ?? createdAt ?? asObject(timingInfo).clientEndTime);
    for (const turn of this.#turnsOf(record)) {
      const { tip } = this.#conversation;
      this.#conversation.add({ ...turn, ts });
      const isAside = turn.kind === 'summary' || this.#conversation.tip === tip;
      if (!isAside) this.state.lastKind = turn.kind;
    }
  }

  #turnsOf(record: JsonObject): Turn[] {
    const { cursorChat, bubble, chatEnd, modelMessage, role, message, type } = record;
    if (isObject(bubble)) return this.#bubbleTurns(bubble);
    if (isObject(chatEnd)) return this.#endTurns(chatEnd);
    if (isObject(modelMessage)) return this.#messageTurns(modelMessage);
    if (isObject(message)) return this.#transcriptTurns({ role, content: message.content });
    if (type === 'turn_ended') return [...this.#presumedResults(), ...endingTurns(record)];
    if (isObject(cursorChat)) this.#readSession(cursorChat);
    else if ('missingBubble' in record) this.#conversation.countUnknown('a bubble that is stored elsewhere');
    else if (type !== 'metadata') this.#conversation.countUnknown(asString(type) ?? '(none)');
    return [];
  }

  #readSession({ id, title, cwd, model, parent, unknownVersion }: JsonObject): void {
    const { info } = this.#conversation;
    info.id = asString(id);
    info.title = asString(title);
    info.parentSession = asString(parent);
    info.unknownVersion = asString(unknownVersion);
    this.#noteModel(model);
    this.#noteFolder(asString(cwd));
  }

  #bubbleTurns(bubble: JsonObject): Turn[] {
    const conversation = this.#conversation;
    conversation.info.unknownVersion ??= versionBeyond(NEWEST_BUBBLE_VERSION, bubble._v);
    this.#noteModel(asObject(bubble.modelInfo).modelName);
    const roots = asArray(bubble.workspaceUris);
    if (roots.length === 1) this.#noteFolder(pathOfUri(roots[0]));

    const text = asString(bubble.text) ?? textOf(bubble.rawText);
    const summary = this.#summaryTurns(asString(decoded(bubble.conversationSummary).summary));
    if (bubble.type === USER) {
      const words = [text, ...(Number(asLabel(bubble.images)) > 0 ? [IMAGE_PLACEHOLDER] : [])].join('\n').trim();
      return [...turnsOfTyped(words, bubble.isSimulatedMsg ? 'cursor' : this.#speaker(), this.#tools), ...summary];
    }
    if (bubble.type === ASSISTANT) {
      const said: Turn[] = [
        { kind: 'reasoning', text: textOf(bubble.thinking) },
        { kind: 'message', text: text.trim() },
      ];
      return [...said, ...toolTurns(bubble, this.#tools), ...errorTurns(bubble), ...summary];
    }
    if (bubble.type === undefined)
      conversation.warn("Skipped messages that are empty or damaged in Cursor's database.");
    else conversation.countUnknown(`bubble ${asLabel(bubble.type)}`);
    return [];
  }

  /** The chat's own list of todos also has what the user ticked or typed. */
  #endTurns({ status, todos, queued }: JsonObject): Turn[] {
    const { lastKind, tools } = this.state;
    const turns: Turn[] = [];
    const list = asTodos(todos) ?? [];
    const isNews = list.length > 0 && !tools.plannedTodos && !isDeepStrictEqual(list, this.#tools.todos);
    if (isNews) turns.push({ kind: 'context', text: '', todos: list });
    if (status === 'completed' && AGENTS_STEPS.has(lastKind)) turns.push(...endingTurns({ status }));
    if (status === 'aborted' && lastKind !== undefined && lastKind !== 'notice') turns.push(...endingTurns({ status }));
    if (status === 'generating' && lastKind === 'message')
      turns.push({ kind: 'context', text: '', ending: 'mid_turn' });
    return [...turns, ...asStrings(queued).map((text): Turn => ({ kind: 'queued', text }))];
  }

  #transcriptTurns(message: JsonObject): Turn[] {
    const results = this.#presumedResults();
    const { tip } = this.#conversation;
    const turns = this.#messageTurns(message).map((turn, index) =>
      turn.kind === 'call' ? { ...turn, callId: `${tip}-${index}` } : turn,
    );
    const calls = turns.filter(({ kind }) => kind === 'call');
    if (calls.length > 0) this.#conversation.warn(NO_RESULTS);
    this.state.unanswered = calls.flatMap(({ tool, callId, command }) => (command ? [] : { tool, callId }));
    return [...results, ...turns];
  }

  /**
   * A transcript has no results, but the agent went on, so its calls were answered. A command gets no result, which
   * would look like a silent success.
   */
  #presumedResults(): Turn[] {
    return (this.state.unanswered?.splice(0) ?? []).map((call) => ({ kind: 'result', text: '', ...call }));
  }

  #messageTurns(message: JsonObject): Turn[] {
    const conversation = this.#conversation;
    const { role, content, providerOptions } = message;
    if (role === 'assistant') return assistantTurns(content, this.#tools, (type) => conversation.countUnknown(type));
    if (role === 'tool') return resultTurns(message, this.#tools);
    if (role === 'user') {
      const text = textOf(content);
      if (asObject(asObject(providerOptions).cursor).isSummary === true) return this.#summaryTurns(text);
      this.#noteMachine(text.startsWith('<user_info>') ? firstTagContent(text, 'user_info') : undefined);
      return turnsOfWrapped(text, this.#speaker(), this.#tools);
    }
    if (role !== 'system') conversation.countUnknown(`role ${asString(role) ?? '(none)'}`);
    return [];
  }

  #summaryTurns(text: string | undefined): Turn[] {
    if (text === undefined || sha256(text) === this.state.summaryHash) return [];
    this.state.summaryHash = sha256(text);
    return [{ kind: 'summary', text }];
  }

  #speaker(): Speaker {
    return this.#conversation.info.parentSession === undefined ? 'user' : 'parent';
  }

  /** `default` stands for Cursor's own choice. */
  #noteModel(model: unknown): void {
    if (asString(model) && model !== 'default') this.#conversation.info.model = asString(model);
  }

  /** Where the chat does not name its shell, it is taken to be Cursor's default for that system. */
  #noteFolder(cwd: string | undefined): void {
    const { info } = this.#conversation;
    info.cwd ??= cwd;
    if (info.cwd !== undefined) this.state.tools.usesPowerShell ??= isWindowsPath(info.cwd);
  }

  #noteMachine(description = ''): void {
    const shell = /^Shell: (.+)/m.exec(description)?.[1];
    if (shell !== undefined) this.state.tools.usesPowerShell = /powershell|pwsh/i.test(shell);
    this.#noteFolder(/^Workspace Path: (.+)/m.exec(description)?.[1]?.trim());
  }
}
