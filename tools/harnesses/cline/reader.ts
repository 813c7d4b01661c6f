import { asInteger, asLabel, asObject, asObjects, asString, asStrings, type JsonObject } from '../../lib/json/json.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import { endingOfError } from '../../transcript/obstacle.ts';
import type { Turn } from '../../transcript/turn.ts';
import type { ById } from '../reading/by-id.ts';
import { looksLikePlan } from '../reading/plan-file.ts';
import { obstacles } from './obstacles.ts';
import { type Compaction, compactionOf, readSessionInfo, subagentTurns } from './side-files.ts';
import { callTurns, type OpenCall, resultTurns } from './tools.ts';
import { type Mode, userTurns, withMentions } from './user-text.ts';

export interface ReaderState extends Mode {
  readonly openCalls: ById<OpenCall>;
  messages: number;
  compaction?: Compaction;
}

export class ClineReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #file: string;

  constructor(conversation: ConversationSink, file: string, saved: ReaderState | undefined) {
    this.state = saved ?? { openCalls: {}, messages: 0 };
    this.#conversation = conversation;
    this.#file = file;
  }

  read(record: JsonObject): void {
    if (!Array.isArray(record.messages)) {
      this.#readMessage(record);
      return;
    }
    const { info } = this.#conversation;
    readSessionInfo(record, this.#file, info);
    if (info.parentSession === undefined) this.state.compaction = compactionOf(this.#file);
    for (const message of asObjects(record.messages)) this.#readMessage(message);
  }

  finish(): void {
    for (const turn of subagentTurns(this.#file)) this.#conversation.add(turn);
  }

  #readMessage(message: JsonObject): void {
    const turns = this.#turnsOf(message);
    const { compaction } = this.state;
    if (++this.state.messages === compaction?.after) turns.push({ kind: 'summary', text: compaction.summary });
    for (const turn of turns) this.#conversation.add({ ...turn, ts: asTime(message.ts) });
    this.#readUsage(asObject(message.modelInfo), asObject(message.metrics));
  }

  #turnsOf(message: JsonObject): Turn[] {
    const { role, content } = message;
    const metadata = asObject(message.metadata);
    if (metadata.displayRole === 'error') {
      const text = textOf(content);
      return [{ kind: 'notice', text, ending: endingOfError(text, obstacles) }];
    }
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
    if (role === 'user') return this.#userTurns(blocks, metadata);
    if (role !== 'assistant') return this.#unknown(`role ${asLabel(role)}`);
    if (metadata.displayRole !== undefined) return [{ kind: 'notice', text: textOf(content) }];
    return blocks.flatMap((block) => this.#replyTurns(block));
  }

  #userTurns(blocks: readonly JsonObject[], metadata: JsonObject): Turn[] {
    const attached = asStrings(blocks.map((block) => block.type === 'file' && block.path));
    const turns = blocks.flatMap((block): Turn[] => {
      if (block.type === 'tool_result') return resultTurns(block, this.state.openCalls);
      if (block.type === 'text') return userTurns(withMentions(textOf(block), attached), metadata, this.state);
      if (block.type === 'image') return [{ kind: 'context', text: textOf(block) }];
      if (block.type === 'file') return [{ kind: 'context', text: textOf([block.path, block.content]) }];
      return this.#unknown(`block ${asLabel(block.type)}`);
    });
    if (this.#conversation.info.parentSession === undefined) return turns;
    return turns.map((turn) => (turn.kind === 'prompt' ? { ...turn, kind: 'delegation' } : turn));
  }

  #replyTurns(block: JsonObject): Turn[] {
    switch (block.type) {
      case 'text': {
        const text = textOf(block);
        const isPlan = this.state.isPlanning && looksLikePlan(text);
        return [{ kind: 'message', text, plan: isPlan ? { status: 'proposed', text } : undefined }];
      }
      case 'thinking':
        return [{ kind: 'reasoning', text: textOf(block.thinking) }];
      case 'tool_use':
        return callTurns(block, this.state.openCalls, this.#conversation.info.cwd);
      case 'redacted_thinking':
      case 'image':
        return [];
      default:
        return this.#unknown(`block ${asLabel(block.type)}`);
    }
  }

  /** The input tokens include the cached ones. */
  #readUsage({ provider, id }: JsonObject, { inputTokens, outputTokens }: JsonObject): void {
    const { info } = this.#conversation;
    if (asString(provider) && asString(id)) info.model = `${provider}/${id}`;
    const tokens = (asInteger(inputTokens) ?? 0) + (asInteger(outputTokens) ?? 0);
    if (tokens > 0) info.tokensUsed = (info.tokensUsed ?? 0) + tokens;
  }

  #unknown(type: string): Turn[] {
    this.#conversation.countUnknown(type);
    return [];
  }
}
