import { asObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { restaterOfFilter } from '../reading/turn-filter.ts';
import { createFilter, nothingFiltered } from './filter.ts';
import { glance } from './glance.ts';
import { obstacles } from './obstacles.ts';
import { QwenCodeReader, type ReaderState } from './reader.ts';

export const format: TranscriptFormat = {
  name: 'qwen-code',
  obstacles,
  recognises,
  glance,
  createReader: (conversation, named, saved) =>
    new QwenCodeReader(conversation, named.name, saved as ReaderState | undefined),
  createRestater: (info) => restaterOfFilter(createFilter(nothingFiltered()), info),
};

function recognises({ uuid, message, systemPayload }: JsonObject): boolean {
  return typeof uuid === 'string' && (Array.isArray(asObject(message).parts) || systemPayload !== undefined);
}
