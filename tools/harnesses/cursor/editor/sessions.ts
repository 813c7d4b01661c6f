import { asInteger, asLabel, asObject, asString, type JsonObject } from '../../../lib/json/json.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { asTime } from '../../../transcript/fields.ts';
import type { StoredSession } from '../../contract/store.ts';
import { placeAmong } from '../../families/vscode/workspace.ts';
import { holdRecords, spoolRecords } from '../../reading/rendered-records.ts';
import { listChats } from './database.ts';
import { endsOfChats, type ListedChat, wholeChat } from './records.ts';
import { Workspaces } from './workspaces.ts';

/** A query for each chat would start a process for each, where the `sqlite3` program does the reading. */
const CHATS_PER_QUERY = 25;

/** Cursor calls a chat a composer, and each of its messages and tool calls a bubble. */
export function editorSessions(file: string, surroundings: Surroundings): StoredSession[] {
  const database = { file, surroundings };
  const workspaces = new Workspaces(database);
  // Each new tab is stored as a chat with no name and no bubble.
  const rows = listChats(database).filter(({ bubbles, chat }) => bubbles !== 0 || asString(asObject(chat).name));
  const chats = rows.map((row) => readListed(row, workspaces)).sort((one, other) => other.modifiedAt - one.modifiedAt);
  const ends = new Map<string, JsonObject[]>();

  return chats.map((chat, index): StoredSession => {
    const { id, title, modifiedAt, stamp, parent } = chat;
    const location = `${file}#${id}`;
    const readEnds = (): JsonObject[] => {
      const batch = ends.has(id) ? [] : endsOfChats(chats.slice(index, index + CHATS_PER_QUERY), database);
      for (const [each, records] of batch) ends.set(each, records);
      return ends.get(id) ?? [];
    };
    return {
      ...{ location, id, title, modifiedAt, stamp, isSubagent: parent !== undefined },
      ...(chat.roots ? placeAmong(chat.roots) : { ranIn: (folder) => workspaces.hasChatIn(folder, id) }),
      open: () => spoolRecords(location, wholeChat(chat, database)),
      openEnds: () => holdRecords(location, readEnds()),
    };
  });
}

interface Listed extends ListedChat {
  readonly stamp: string;
  readonly roots: readonly string[] | undefined;
}

function readListed(row: JsonObject, workspaces: Workspaces): Listed {
  const [id, chat] = [String(row.id), asObject(row.chat)];
  const { createdAt, lastUpdatedAt, conversationCheckpointLastUpdatedAt, status, subagentInfo } = chat;
  const times = [createdAt, lastUpdatedAt, conversationCheckpointLastUpdatedAt, asObject(row.newest).createdAt];
  const modifiedAt = Math.max(...times.map((time) => Date.parse(asTime(time) ?? '') || 0));
  const roots = workspaces.statedBy(chat);
  return {
    ...{ id, modifiedAt, roots, status, title: asString(chat.name) },
    parent: asString(asObject(subagentInfo).parentComposerId) ?? (id.startsWith('task-') ? '' : undefined),
    hasBubbles: (asInteger(row.bubbles) ?? 0) > 0,
    // A row that is written again mostly gets a new row number. The sizes show the changes where it does not.
    stamp: [modifiedAt, asLabel(status), row.row, row.size, row.bubbles, row.newestRow, row.newestSize].join('-'),
    findFolder: () => placeAmong(roots ?? workspaces.search(id)).cwd,
  };
}
