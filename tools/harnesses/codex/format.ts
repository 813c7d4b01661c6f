import { isObject, type JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { restaterOfFilter } from '../reading/turn-filter.ts';
import { isExecEvent } from './exec-events.ts';
import { createFilter, nothingFiltered } from './filter.ts';
import { glance } from './glance.ts';
import { gatherHistory } from './history.ts';
import { obstacles } from './obstacles.ts';
import { CodexReader, type ReaderState } from './reader.ts';

const ROW_TYPES = new Set<unknown>(['session_meta', 'response_item', 'event_msg', 'turn_context']);

export const format: TranscriptFormat = {
  name: 'codex',
  obstacles,
  recognises,
  gather: gatherHistory,
  glance,
  createReader: (conversation, named, saved) => new CodexReader(conversation, named, saved as ReaderState | undefined),
  createRestater: (info) => restaterOfFilter(createFilter(nothingFiltered(), info), info),
};

function recognises(record: JsonObject): boolean {
  return (
    (ROW_TYPES.has(record.type) && isObject(record.payload)) || record.record_type === 'state' || isExecEvent(record)
  );
}
