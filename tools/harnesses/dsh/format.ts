import { asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { newBackgroundState } from '../reading/background-follower.ts';
import { restaterOf } from '../reading/tool-follower.ts';
import { DshFollower } from './follower.ts';
import { glance } from './glance.ts';
import { obstacles } from './obstacles.ts';
import { DshReader, type ReaderState } from './reader.ts';

const OWN_EVENT_TYPES = new Set(['user/message', 'assistant/message', 'tool/call', 'tool/result', 'turn/start']);

export const format: TranscriptFormat = {
  name: 'dsh',
  obstacles,
  recognises,
  glance,
  createReader: (conversation, named, saved) =>
    new DshReader(conversation, named.name, saved as ReaderState | undefined),
  createRestater: (info) => restaterOf(new DshFollower(newBackgroundState(), { isRestating: true }), info),
};

function recognises({ type, version, createdAt, data }: JsonObject): boolean {
  if (type === 'session') return typeof version === 'number' && typeof createdAt === 'number';
  return OWN_EVENT_TYPES.has(asString(type) ?? '') && isObject(data);
}
