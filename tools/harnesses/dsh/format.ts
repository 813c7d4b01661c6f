import { asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { restaterOf } from '../reading/tool-follower.ts';
import { DshFollower, newFollowerState } from './follower.ts';
import { DshReader, type ReaderState } from './reader.ts';

const OWN_EVENT_TYPES = new Set(['user/message', 'assistant/message', 'tool/call', 'tool/result', 'turn/start']);

export const format: TranscriptFormat = {
  name: 'dsh',
  recognises,
  createReader: (conversation, named, saved) =>
    new DshReader(conversation, named.name, saved as ReaderState | undefined),
  createRestater: (info) => restaterOf(new DshFollower(newFollowerState(), { isRestating: true }), info),
};

function recognises({ type, version, createdAt, data }: JsonObject): boolean {
  if (type === 'session') return typeof version === 'number' && typeof createdAt === 'number';
  return OWN_EVENT_TYPES.has(asString(type) ?? '') && isObject(data);
}
