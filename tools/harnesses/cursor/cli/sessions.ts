import path from 'node:path';
import { readRange, withFile } from '../../../lib/files/byte-source.ts';
import { namesIn } from '../../../lib/files/names-in.ts';
import { asObject, asString, type JsonObject, tryParseJson } from '../../../lib/json/json.ts';
import type { Surroundings } from '../../../lib/places/user-folders.ts';
import { nodeCrypto } from '../../../lib/process/slow-builtins.ts';
import type { StoredSession } from '../../contract/store.ts';
import { readStateFile } from '../../families/vscode/state-file.ts';
import { pathOfUri } from '../../families/vscode/uris.ts';
import { holdRecords, spoolRecords } from '../../reading/rendered-records.ts';
import { sessionFile } from '../../reading/store-files.ts';
import { cliFolders } from '../folders.ts';
import { readCliChat, readMessages } from './database.ts';

const DATABASE = 'store.db';
const KNOWN_FILE = /^(?:store\.db.*|meta\.json|prompt_history\.json)$/;
const MAY_HOLD_A_CHAT = /\.(?:db|sqlite3?|jsonl)$/;
const UNNAMED = 'New Agent';
/** The system prompt and a description of the machine come before the first request. */
const FIRST_MESSAGES = 5;
const LAST_MESSAGES = 16;
const LAST_LINE_BYTES = 8 << 10;

interface Chat {
  readonly file: string;
  readonly cwd: string | undefined;
  readonly updatedAt: unknown;
  readonly transcript: string | undefined;
}

export function cliSessions(
  surroundings: Surroundings,
  transcripts: ReadonlyMap<unknown, StoredSession>,
): StoredSession[] {
  return chatFolders(surroundings).flatMap((folder) => {
    const [file, id] = [path.join(folder, DATABASE), path.basename(folder)];
    const written = [sessionFile(file), sessionFile(`${file}-wal`)].filter((each) => each !== undefined);
    if (written[0]?.location !== file) return [];
    const modifiedAt = Math.max(...written.map((each) => each.modifiedAt));
    const [about, transcript] = [readStateFile(path.join(folder, 'meta.json')), transcripts.get(id)];
    const cwd = asString(about.cwd) ?? transcript?.cwd;
    const chat = { file, cwd, updatedAt: about.updatedAtMs ?? modifiedAt, transcript: transcript?.location };
    const hash = path.basename(path.dirname(folder));
    return {
      ...{ location: file, id, cwd, modifiedAt },
      stamp: [...written, transcript].map((each) => each?.stamp).join(' '),
      ranIn: cwd ? undefined : (ranIn: string) => nodeCrypto().createHash('md5').update(ranIn).digest('hex') === hash,
      open: () => spoolRecords(file, chatRecords(chat, surroundings, 'whole')),
      openEnds: () => holdRecords(file, chatRecords(chat, surroundings, 'ends')),
    };
  });
}

export function unknownCliFiles(surroundings: Surroundings): string[] {
  const names = new Set(chatFolders(surroundings).flatMap(namesIn));
  const unknown = [...names].filter((name) => MAY_HOLD_A_CHAT.test(name) && !KNOWN_FILE.test(name));
  return unknown.map((name) => `chats with the file "${name}"`);
}

/** By the hash of their workspace. Those that an editor ran through the Agent Client Protocol stand apart. */
function chatFolders(surroundings: Surroundings): string[] {
  const foldersIn = (parent: string): string[] => namesIn(parent).map((name) => path.join(parent, name));
  return cliFolders(surroundings).flatMap((home) =>
    [...foldersIn(path.join(home, 'chats')), path.join(home, 'acp-sessions')].flatMap(foldersIn),
  );
}

/** No message has a time, so the first and the last are given those of the chat. */
function* chatRecords(chat: Chat, surroundings: Surroundings, extent: 'whole' | 'ends'): Generator<JsonObject> {
  const { meta, workspaceUris, messageIds } = readCliChat(chat.file, surroundings);
  yield {
    cursorChat: {
      id: path.basename(path.dirname(chat.file)),
      title: meta.name === UNNAMED ? undefined : meta.name,
      cwd: chat.cwd ?? pathOfUri(workspaceUris.at(-1)),
      model: meta.lastUsedModel,
      parent: asObject(meta.subagentInfo).parentAgentId,
    },
  };
  const first = extent === 'ends' ? messageIds.slice(0, -LAST_MESSAGES).slice(0, FIRST_MESSAGES) : [];
  const ids = extent === 'ends' ? [...first, ...messageIds.slice(-LAST_MESSAGES)] : messageIds;
  let count = 0;
  for (const message of readMessages(chat.file, ids, surroundings)) {
    const at = ++count === ids.length ? chat.updatedAt : count <= FIRST_MESSAGES ? meta.createdAt : undefined;
    // Only the user's first messages are given. A call among them would seem to have had no result.
    if (count > first.length || message.role === 'user') yield { modelMessage: message, at };
  }
  if (chat.transcript !== undefined) yield* endOfTranscript(chat.transcript);
}

/** Only the transcript says that a turn failed or was stopped. */
function endOfTranscript(file: string): JsonObject[] {
  const end = withFile(file, (source) => readRange(source, Math.max(0, source.size - LAST_LINE_BYTES), source.size));
  const last = asObject(tryParseJson(end.toString().trimEnd().split('\n').at(-1) ?? ''));
  return last.type === 'turn_ended' ? [last] : [];
}
