// One document, whose `messages` hold blocks of text, thought, calls and results. The store may give them one to a line.
import type { JsonObject } from '../../lib/json/json.ts';
import type { TranscriptFormat } from '../../transcript/format.ts';
import { obstacles } from './obstacles.ts';
import { ClineReader, type ReaderState } from './reader.ts';

export const format: TranscriptFormat = {
  name: 'cline',
  obstacles,
  recognises,
  createReader: (conversation, named, saved) =>
    new ClineReader(conversation, named.name, saved as ReaderState | undefined),
};

function recognises({ version, updated_at, messages }: JsonObject): boolean {
  return typeof version === 'number' && typeof updated_at === 'string' && Array.isArray(messages);
}
