import { asString, isObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { newBackgroundState } from '../reading/background-follower.ts';
import { restaterOf } from '../reading/tool-follower.ts';
import { ClaudeCodeFollower } from './follower.ts';
import { glance } from './glance.ts';
import { obstacles } from './obstacles.ts';
import { ClaudeCodeReader, type ReaderState } from './reader.ts';

const OWN_ROW_TYPES = new Set(['queue-operation', 'file-history-snapshot', 'ai-title', 'custom-title']);

export const format: TranscriptFormat = {
  name: 'claude-code',
  obstacles,
  recognises,
  glance,
  titleMark: '-title"',
  createReader: (conversation, named, saved) =>
    new ClaudeCodeReader(conversation, named, saved as ReaderState | undefined),
  createRestater: (info) => restaterOf(new ClaudeCodeFollower(newBackgroundState(), { isRestating: true }), info),
};

function recognises({ type, message }: JsonObject): boolean {
  if (type === 'user' || type === 'assistant') return isObject(message) && message.content !== undefined;
  return OWN_ROW_TYPES.has(asString(type) ?? '');
}
