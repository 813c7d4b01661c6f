import type { TranscriptFormat } from '../../transcript/format.ts';
import { HARNESSES } from '../index.ts';

export function loadFormats(): Promise<TranscriptFormat[]> {
  return Promise.all(HARNESSES.map((harness) => harness.format()));
}
