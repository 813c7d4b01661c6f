// A log of events, in which most things stand twice or more. The `context.*` events are what the model was sent.
import { asObject, asString, type JsonObject } from '../../lib/json/json.ts';
import { asTime } from '../../transcript/fields.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { obstacles } from './obstacles.ts';
import { plainTurns } from './plain-events.ts';
import { KimiReader, type ReaderState } from './reader.ts';
import { readSessionInfo } from './session-info.ts';
import { userTurns } from './user-text.ts';

export const format: TranscriptFormat = {
  name: 'kimi',
  obstacles,
  recognises,
  createReader: (conversation, named, saved) =>
    new KimiReader(conversation, named.name, saved as ReaderState | undefined),
  glance(record, info, named) {
    readSessionInfo(record, info, named.name);
    const message = asObject(record.message);
    const isFromUser = record.type === 'context.append_message' && message.role === 'user';
    const turns = isFromUser ? userTurns(message, {}) : plainTurns(record);
    return turns?.map((turn) => ({ ...turn, ts: asTime(record.time) }));
  },
};

function recognises({ type, protocol_version, created_at }: JsonObject): boolean {
  if (type === 'metadata') return asString(protocol_version) !== undefined && created_at !== undefined;
  return type === 'context.append_message' || type === 'context.append_loop_event';
}
