// Records each name their parent, and a rewind is a record with an earlier one.
import { asInteger, asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime } from '../../transcript/fields.ts';
import type { ConversationSink, RecordReader } from '../../transcript/format.ts';
import type { Turn } from '../../transcript/turn.ts';
import { partsOf, replyText, thoughtText } from '../families/gemini-cli/content-parts.ts';
import { positionAfter } from '../reading/parent-links.ts';
import type { TurnFilter } from '../reading/turn-filter.ts';
import { createFilter, type FilterState, nothingFiltered } from './filter.ts';
import { subagentId } from './subagents.ts';
import { systemTurns } from './system-records.ts';
import { callTurn, resultTurns } from './tools.ts';
import { userTurns } from './user-text.ts';

export interface ReaderState {
  /** The agent has had its say, so an API error now is that of a call on the side. */
  answered: boolean;
  /** A slash command was sent to the model, so the next user record is its expansion, which nobody typed. */
  expanding: boolean;
  readonly filter: FilterState;
}

export class QwenCodeReader implements RecordReader {
  readonly state: ReaderState;
  readonly #conversation: ConversationSink;
  readonly #file: string;
  readonly #filter: TurnFilter;

  constructor(conversation: ConversationSink, file: string, saved: ReaderState | undefined) {
    this.state = saved ?? { answered: false, expanding: false, filter: nothingFiltered() };
    this.#filter = createFilter(this.state.filter);
    this.#conversation = conversation;
    this.#file = file;
  }

  read(record: JsonObject): void {
    const conversation = this.#conversation;
    const uuid = asString(record.uuid);
    const isKnown = uuid !== undefined && conversation.positionOf(uuid) !== undefined;
    if (uuid !== undefined && !this.#isFirstCopy(uuid, record)) return;
    this.#readInfo(record);

    // One message may be written in several records under one uuid.
    const parent = isKnown ? conversation.tip : positionAfter(record.parentUuid, conversation);
    if (mayGoBack(record)) conversation.moveTo(parent);
    const turns = this.#turnsOf(record);
    const ts = asTime(record.timestamp);
    for (const turn of turns.flatMap((found) => this.#filter.read({ ...found, ts }))) conversation.add(turn);
    if (uuid !== undefined) conversation.mark(uuid);
  }

  #isFirstCopy(uuid: string, { message }: JsonObject): boolean {
    const sizes = partsOf(asObject(message).parts).map(
      ({ text, functionCall, functionResponse }) =>
        asString(text)?.length ?? asString(asObject(functionCall ?? functionResponse).id),
    );
    const copy = `${uuid} ${sizes.join(' ')}`;
    if (this.#conversation.positionOf(copy) !== undefined) return false;
    this.#conversation.mark(copy);
    return true;
  }

  #readInfo(record: JsonObject): void {
    const { info } = this.#conversation;
    const sessionId = asString(record.sessionId);
    if (info.id === undefined && sessionId !== undefined) {
      // A sub-agent's records carry the parent's id, under which its log would replace the parent's handoff.
      const agentId = record.isSidechain === true ? asString(record.agentId) : undefined;
      info.id = agentId ? subagentId(agentId, sessionId) : sessionId;
      if (agentId) info.parentSession = sessionId;
    }
    info.cwd ??= asString(record.cwd);
    info.forkedFrom ??= asString(asObject(record.forkedFrom).sessionId);
    const branch = asString(record.gitBranch) ?? info.branch;
    info.branch = branch === 'HEAD' ? undefined : branch;
    info.model = asString(record.model) ?? info.model;
    const usage = asObject(record.usageMetadata);
    const tokens = (asInteger(usage.promptTokenCount) ?? 0) + (asInteger(usage.candidatesTokenCount) ?? 0);
    if (tokens > 0) info.tokensUsed = (info.tokensUsed ?? 0) + tokens;
  }

  #turnsOf(record: JsonObject): Turn[] {
    switch (record.type) {
      case 'user':
        return this.#userTurns(record);
      case 'assistant':
        return this.#assistantTurns(record);
      case 'tool_result':
        this.state.answered = false;
        return resultTurns(record, this.#file);
      case 'system':
        return this.#systemTurns(record);
      default:
        this.#conversation.countUnknown(asString(record.type) ?? '(none)');
        return [];
    }
  }

  #userTurns(record: JsonObject): Turn[] {
    const isExpansion = this.state.expanding && record.subtype === undefined;
    this.state.answered = false;
    this.state.expanding = false;
    if (isExpansion) return userTurns(record, 'context');
    return userTurns(record, this.#conversation.info.parentSession ? 'delegation' : 'prompt');
  }

  #assistantTurns(record: JsonObject): Turn[] {
    const parts = partsOf(asObject(record.message).parts);
    const calls = parts.flatMap(({ functionCall }) => (functionCall ? callTurn(asObject(functionCall)) : []));
    const text = replyText(parts);
    this.state.answered = calls.length === 0 && text !== '';
    this.state.expanding = false;
    return [{ kind: 'reasoning', text: thoughtText(parts) }, { kind: 'message', text }, ...calls];
  }

  #systemTurns(record: JsonObject): Turn[] {
    const payload = asObject(record.systemPayload);
    if (record.subtype === 'ui_telemetry' && this.state.answered) return [];
    if (payload.phase === 'invocation') this.state.expanding = payload.sentToModel === true;
    return systemTurns(asString(record.subtype) ?? '(none)', payload, this.#conversation);
  }
}

/** Only the user can rewind. Any other record may name an older parent without leaving the present branch. */
function mayGoBack({ type, subtype, provenance = 'real_user' }: JsonObject): boolean {
  return subtype === 'rewind' || (type === 'user' && subtype === undefined && provenance === 'real_user');
}
