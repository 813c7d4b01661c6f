// A header, and then records in the order of the conversation. No file branches: a rewind starts a new one.
import { asObject, asObjects, type JsonObject } from '../../lib/json/json.ts';
import { asTime, textOf } from '../../transcript/fields.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import type { SessionInfo, Turn } from '../../transcript/turn.ts';
import { obstacles } from './obstacles.ts';
import { DroidReader, type ReaderState } from './reader.ts';
import { readHeader } from './session-info.ts';
import { userTurns } from './user-text.ts';

const ENDS_IN_UUID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/;
const PLAIN_BLOCKS = new Set<unknown>(['text', 'thinking', 'image']);

export const format: TranscriptFormat = {
  name: 'droid',
  obstacles,
  recognises,
  glance,
  createReader: (conversation, named, saved) =>
    new DroidReader(conversation, named.name, saved as ReaderState | undefined),
};

/** A log that has lost its header is known by its messages, which have UUIDs and no time inside. */
function recognises({ type, id, title, parentId, message }: JsonObject): boolean {
  if (type === 'session_start') return typeof id === 'string' && typeof title === 'string';
  const { content, timestamp } = asObject(message);
  const isLinked = [id, parentId].every((link) => typeof link === 'string' && ENDS_IN_UUID.test(link));
  return type === 'message' && isLinked && Array.isArray(content) && timestamp === undefined;
}

/** Calls, their results and early ends are left to the reader. */
function glance(record: JsonObject, info: SessionInfo): Turn[] | undefined {
  if (record.type === 'session_start') {
    readHeader(record, info);
    return [];
  }
  if (record.type === 'agent_turn_outcome') return record.reason === 'completed' ? [] : undefined;
  const message = asObject(record.message);
  const blocks = asObjects(message.content);
  if (record.type !== 'message' || !blocks.every(({ type }) => PLAIN_BLOCKS.has(type))) return undefined;
  const ts = asTime(record.timestamp);
  if (message.role === 'user') return userTurns(message, info).map((turn) => ({ ...turn, ts }));
  const last = blocks.at(-1);
  return message.role === 'assistant' && last?.type === 'text'
    ? [{ kind: 'message', text: textOf(last), ts }]
    : undefined;
}
