// A chat of the editor as records: `cursorChat`, a `bubble` for each of its steps, and `chatEnd`.
import { asInteger, asObject, asObjects, asString, type JsonObject } from '../../../lib/json/json.ts';
import { type EditorDatabase, readBubbles, readChats } from './database.ts';
import { decoded } from './decoded.ts';
import { withSubagentReport } from './subagents.ts';

const USER = 1;
const BUBBLES_PER_QUERY = 250;
/** The first may be Cursor's own, or no more than a command. */
const FIRST_PROMPTS = 3;
const LAST_BUBBLES = 8;

export interface ListedChat {
  readonly id: string;
  readonly title: string | undefined;
  readonly status: unknown;
  readonly modifiedAt: number;
  /** Set for a sub-agent's chat. */
  readonly parent: string | undefined;
  readonly hasBubbles: boolean;
  findFolder(): string | undefined;
}

/** Only the bubbles that the chat lists are read. Its other rows are what an edited message left behind. */
export function* wholeChat(listed: ListedChat, database: EditorDatabase): Generator<JsonObject> {
  const chat = readChats([listed.id], database).get(listed.id) ?? {};
  const steps = stepsOf(chat);
  yield opening(listed, chat, steps);
  for (let first = 0; first < steps.length; first += BUBBLES_PER_QUERY) {
    const batch = steps.slice(first, first + BUBBLES_PER_QUERY);
    const records = bubbleRecords(listed.id, chat, batch, readBubbles(keysOf(listed.id, batch), database));
    for (const record of records) yield withSubagentReport(record, database);
  }
  yield closing(listed, chat);
}

export function endsOfChats(listed: readonly ListedChat[], database: EditorDatabase): [string, JsonObject[]][] {
  const chats = readChats(
    listed.map(({ id }) => id),
    database,
  );
  const wanted = listed.map((each) => {
    const chat = chats.get(each.id) ?? {};
    const steps = stepsOf(chat);
    const earlier = steps.slice(0, -LAST_BUBBLES).filter(({ type = USER }) => type === USER);
    return { each, chat, steps, ends: [...earlier.slice(0, FIRST_PROMPTS), ...steps.slice(-LAST_BUBBLES)] };
  });
  const bubbles = readBubbles(
    wanted.flatMap(({ each, ends }) => keysOf(each.id, ends)),
    database,
  );
  return wanted.map(({ each, chat, steps, ends }) => [
    each.id,
    [opening(each, chat, steps), ...bubbleRecords(each.id, chat, ends, bubbles), closing(each, chat)],
  ]);
}

/** Until early 2025 the bubbles themselves stood in the chat. Since then it has only their headers. */
function stepsOf({ headers, conversation }: JsonObject): JsonObject[] {
  const listed = asObjects(headers);
  return listed.length > 0 ? listed : asObjects(conversation);
}

function keysOf(chatId: string, steps: readonly JsonObject[]): string[] {
  return steps.map(({ bubbleId }) => `${chatId}:${asString(bubbleId)}`);
}

function opening(listed: ListedChat, chat: JsonObject, steps: readonly JsonObject[]): JsonObject {
  const { id, title, parent, hasBubbles } = listed;
  // The chat's own version rises every few weeks. It matters only once the order of the bubbles has moved again.
  const lacksOrder = steps.length < (asInteger(asObject(chat.headerLog).count) ?? Number(hasBubbles));
  const unknownVersion = lacksOrder ? String(asInteger(chat._v) ?? 0) : undefined;
  const model = asObject(chat.modelConfig).modelName;
  return { cursorChat: { id, title, parent: parent || undefined, cwd: listed.findFolder(), model, unknownVersion } };
}

function closing({ status }: ListedChat, { todos, queueItems }: JsonObject): JsonObject {
  const queued = asObjects(queueItems).map(({ query, text }) => query ?? text);
  return { chatEnd: { status, todos, queued } };
}

function bubbleRecords(
  chatId: string,
  chat: JsonObject,
  steps: readonly JsonObject[],
  stored: ReadonlyMap<unknown, JsonObject>,
): JsonObject[] {
  const latest = asObject(chat.latestConversationSummary);
  const summarisedUpTo = latest.lastBubbleId ?? asObject(latest.summary).truncationLastBubbleIdInclusive;
  const tools = toolsBesideBubbles(chat);
  const keys = keysOf(chatId, steps);
  return steps.map((step, index) => {
    const bubble = 'text' in step ? step : stored.get(keys[index]);
    if (!bubble) return { missingBubble: step.bubbleId ?? null };
    const id = asString(step.bubbleId) ?? '';
    const isSummarised = summarisedUpTo !== undefined && [id, step.serverBubbleId].includes(summarisedUpTo);
    const summary = bubble.conversationSummary ?? (isSummarised ? latest.summary : undefined);
    return { bubble: { toolFormerData: tools[id], ...bubble, bubbleId: id, conversationSummary: summary } };
  });
}

/** Where the earliest chats kept their tool calls, by bubble. */
function toolsBesideBubbles({ capabilities }: JsonObject): JsonObject {
  const map = asObjects(capabilities).find(({ data }) => asObject(data).bubbleDataMap)?.data;
  return decoded(asObject(map).bubbleDataMap);
}
