// A header, then entries that each name their parent. The conversation is the path from the last entry to the root.

import { asInteger, asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import { asTime, textOf } from '../../../transcript/fields.ts';
import type { ConversationSink, TranscriptFormat } from '../../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../../transcript/turn.ts';
import { positionAfter } from '../../reading/parent-links.ts';
import { restaterOf } from '../../reading/tool-follower.ts';
import { type FollowerState, PiFollower } from './follower.ts';
import { glance } from './glance.ts';
import { isHeader, readHeader } from './header.ts';
import { turnsOfMessage } from './messages.ts';
import { obstacles } from './obstacles.ts';
import { Additions, type AdditionsState, newAdditionsState, todosIn } from './omp/additions.ts';

/** A `context_edit` changes what the model is sent from then on, not what was said. */
const BOOKKEEPING = new Set([
  ...['label', 'usage', 'context_edit'],
  ...['credential_pin', 'mode_change', 'model_usage', 'service_tier_change', 'ttsr_injection'],
]);
const SHORT_ID_LENGTH = 8;
const TOKEN_FIELDS = ['input', 'output', 'cacheRead', 'cacheWrite'];

interface ReaderState {
  readonly follower: FollowerState;
  readonly additions: AdditionsState;
}

export const format: TranscriptFormat = {
  name: 'pi',
  obstacles,
  recognises,
  glance,
  createReader(conversation, named, saved) {
    const { follower: followed, additions: added = newAdditionsState() } = (saved ?? {}) as Partial<ReaderState>;
    const [follower, additions] = [new PiFollower(followed), new Additions(added, named.name)];
    const state: ReaderState = { follower: follower.state, additions: added };
    return { read: (entry) => readEntry(entry, conversation, follower, additions), state };
  },
  createRestater: (info) => restaterOf(new PiFollower(), info),
};

function recognises(record: JsonObject): boolean {
  const { type, id, cwd, timestamp, message } = record;
  if (type === 'session') return [id, cwd, timestamp].every((field) => typeof field === 'string');
  // Another harness's entries have the same fields, but long ids and no time on the message itself.
  const { role, timestamp: sentAt } = asObject(message);
  const isOwn = typeof sentAt === 'number' || (typeof id === 'string' && id.length <= SHORT_ID_LENGTH);
  return type === 'message' && 'parentId' in record && typeof role === 'string' && isOwn;
}

function readEntry(
  entry: JsonObject,
  conversation: ConversationSink,
  follower: PiFollower,
  additions: Additions,
): void {
  const { info } = conversation;
  if (isHeader(entry)) {
    readHeader(entry, info);
    return;
  }
  // Version 1 has no ids, and is read in order.
  const id = asString(entry.id);
  if (id !== undefined && conversation.positionOf(id) !== undefined) return;
  conversation.moveTo(positionAfter(entry.parentId, conversation));
  const ts = asTime(entry.timestamp);
  const record = asObject(entry.message ?? entry);
  const turns = turnsOfEntry(entry, conversation, follower).flatMap((turn) => additions.amend(turn, record));
  for (const turn of turns) conversation.add({ ...follower.other(turn)[0], ts });
  if (id !== undefined) conversation.mark(id);
  countTokens(asObject(entry.usage ?? asObject(entry.message).usage), info);
}

function turnsOfEntry(entry: JsonObject, conversation: ConversationSink, follower: PiFollower): Turn[] {
  const { info } = conversation;
  const type = asString(entry.type) ?? '(none)';
  switch (type) {
    case 'message':
      readModel(asObject(entry.message), info);
      return turnsOfMessage(asObject(entry.message), conversation, follower);
    case 'compaction':
      return [{ kind: 'summary', text: textOf(entry.summary) }];
    // It sums up the branch that the user left, so it must not pass for a summary of this one.
    case 'branch_summary':
      return [{ kind: 'context', text: textOf(entry.summary) }];
    case 'custom_message':
      return [{ kind: 'context', text: textOf(entry.content) }];
    case 'custom':
      return entry.customType === 'user_todo_edit'
        ? [{ kind: 'result', tool: 'todo', text: '', todos: todosIn(asObject(entry.data)) }]
        : [];
    case 'reset_boundary':
      return [{ kind: 'slash-command', text: '/clear' }];
    // It opens the log of a sub-agent, whose header names the parent as a fork's does.
    case 'session_init':
      info.parentSession ??= info.forkedFrom;
      info.forkedFrom = undefined;
      return [];
    case 'session_info':
    case 'title_change':
      info.title = asString(entry.name ?? entry.title);
      return [];
    case 'model_change':
      info.model = modelName(entry.provider, entry.modelId) ?? mainModel(entry) ?? info.model;
      return [];
    case 'thinking_level_change':
      info.effort = asString(entry.thinkingLevel) ?? info.effort;
      return [];
    default:
      if (!BOOKKEEPING.has(type)) conversation.countUnknown(type);
      return [];
  }
}

/** A reply that cost nothing failed or was imported, and may name a model that does not exist. */
function readModel({ provider, model, usage }: JsonObject, info: SessionInfo): void {
  if (asObject(usage).totalTokens !== 0) info.model = modelName(provider, model) ?? info.model;
}

/** oh-my-pi also has models for roles such as planning. */
function mainModel({ model, role = 'default' }: JsonObject): string | undefined {
  return role === 'default' ? asString(model) : undefined;
}

function modelName(provider: unknown, model: unknown): string | undefined {
  return asString(provider) && asString(model) ? `${provider}/${model}` : undefined;
}

function countTokens(usage: JsonObject, info: SessionInfo): void {
  const tokens = TOKEN_FIELDS.reduce((sum, field) => sum + (asInteger(usage[field]) ?? 0), 0);
  if (tokens > 0) info.tokensUsed = (info.tokensUsed ?? 0) + tokens;
}
