import type { JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { restaterOfFilter } from '../reading/turn-filter.ts';
import { createFilter, nothingFiltered } from './filter.ts';
import { glance } from './glance.ts';
import { obstacles } from './obstacles.ts';
import { GeminiCliReader, type ReaderState } from './reader.ts';

export const format: TranscriptFormat = {
  name: 'gemini-cli',
  obstacles,
  recognises,
  glance,
  createReader: (conversation, named, saved) =>
    new GeminiCliReader(conversation, named, saved as ReaderState | undefined),
  createRestater: (info) => restaterOfFilter(createFilter(nothingFiltered(), info), info),
};

function recognises(record: JsonObject): boolean {
  if (typeof record.sessionId === 'string' && typeof record.projectHash === 'string') return true;
  return (record.type === 'gemini' && typeof record.id === 'string') || '$set' in record || '$rewindTo' in record;
}
